#include "io/near_miss.hpp"

#include <algorithm>
#include <string>

#include "io/source.hpp"

namespace polmd {
namespace {

/// The fewest insertions, deletions, changes and swaps of neighbours that turn `a` into `b`, or
/// some number above `limit`.
int edit_distance(std::string_view a, std::string_view b, int limit) {
  while (!a.empty() && !b.empty() && a.front() == b.front()) {
    a.remove_prefix(1);
    b.remove_prefix(1);
  }
  if (a.empty() || b.empty()) return static_cast<int>(a.size() + b.size());
  if (limit == 0) return 1;
  const auto after = [&](std::size_t i, std::size_t k) {
    return 1 + edit_distance(a.substr(i), b.substr(k), limit - 1);
  };
  const bool swapped = a.size() > 1 && b.size() > 1 && a[0] == b[1] && a[1] == b[0];
  return std::min({after(1, 0), after(0, 1), after(1, 1), swapped ? after(2, 2) : limit + 1});
}

/// Its ASCII letters and digits.
std::string alphanumerics(std::string_view word) {
  std::string result = lower_case(word);
  std::erase_if(result, [](char c) { return !is_letter(c) && !is_digit(c); });
  return result;
}

}  // namespace

std::optional<std::string_view> nearest_word(std::string_view word,
                                             std::span<const std::string_view> known) {
  const std::string letters = alphanumerics(word);
  if (letters.size() < 3) return {};
  int limit = letters.size() < 8 ? 1 : 2;
  std::optional<std::string_view> nearest;
  for (const std::string_view candidate : known) {
    const int distance = edit_distance(letters, alphanumerics(candidate), limit);
    if (distance == 0) return candidate;
    if (distance > limit) continue;
    nearest = candidate;
    limit = distance - 1;
  }
  return nearest;
}

}  // namespace polmd
