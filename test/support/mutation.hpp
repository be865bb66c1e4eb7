#pragma once

#include <random>
#include <string>
#include <string_view>
#include <vector>

namespace polmd::test {

/// The text after a few random accidents: lost, doubled, changed or inserted pieces.
inline std::string mutated(std::string text, std::mt19937& random) {
  const std::vector<std::string_view> pieces{
      "\n", "\r", " ",  "\t", "-",   ".",     ",",           "0",          "1",
      "7",  "#",  "\"", "=",  "NaN", "1e308", "-2147483648", "2147483647", "\xEF\xBB\xBF"};
  const auto below = [&](std::size_t limit) { return random() % limit; };
  for (auto accidents = 1 + below(3); accidents > 0 && !text.empty(); --accidents) {
    const std::size_t at = below(text.size());
    switch (below(5)) {
      case 0:
        text.erase(at, 1 + below(12));
        break;
      case 1:
        text.insert(at, text.substr(below(text.size()), below(40)));
        break;
      case 2:
        text[at] = static_cast<char>(random());
        break;
      default:
        text.insert(at, pieces[below(pieces.size())]);
    }
  }
  return text;
}

}  // namespace polmd::test
