#include "io/source.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/format.h>

namespace polmd {

long Token::line() const {
  Token rest{source, source->text};
  long number = source->first_line;
  while (!rest.text.empty()) {
    const Token current = take_line(rest);
    if (text.data() <= current.end().text.data()) break;
    ++number;
  }
  return number;
}

std::string Token::place() const {
  return fmt::format("{}:{}", source->name, line());
}

Token take_line(Token& rest) {
  const std::string_view text = rest.text;
  const std::size_t length =
      std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }) - text.begin();
  const std::size_t line_end = text.substr(length).starts_with("\r\n") ? 2 : 1;
  rest.text.remove_prefix(std::min(length + line_end, text.size()));

  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  const std::size_t start = text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
  return {rest.source, text.substr(start, length - start)};
}

Token take_filled_line(Token& rest) {
  Token line = rest.end();
  while (line.text.empty() && !rest.text.empty()) line = trim(take_line(rest));
  return line;
}

Token take_word(Token& rest) {
  std::string_view& text = rest.text;
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  std::size_t length = 0;
  while (length < text.size() && !is_blank(text[length])) ++length;
  const Token word{rest.source, text.substr(0, length)};
  text.remove_prefix(length);
  return word;
}

std::vector<Token> words(Token text) {
  std::vector<Token> result;
  for (Token word = take_word(text); !word.text.empty(); word = take_word(text)) {
    result.push_back(word);
  }
  return result;
}

Token trim(Token text) {
  while (!text.text.empty() && is_blank(text.text.front())) text.text.remove_prefix(1);
  while (!text.text.empty() && is_blank(text.text.back())) text.text.remove_suffix(1);
  return text;
}

std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return result;
}

}  // namespace polmd
