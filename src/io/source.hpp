// Text that remembers where it came from, so that any piece of it can be named in an error.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace polmd {

/// The contents of a file, or of a run of its lines.
struct Source {
  std::string name;
  std::string text;
  long first_line = 1;
};

/// A piece of a source, which must outlive it.
struct Token {
  const Source* source = nullptr;
  std::string_view text;

  /// Counted on demand, since only diagnostics ask.
  long line() const;
  /// "water.key:7"
  std::string place() const;
  /// The empty token just after this one: where something is missing.
  Token end() const { return {source, text.substr(text.size())}; }
  /// From the start of this token to the end of a later one.
  Token through(const Token& last) const { return {source, {text.begin(), last.text.end()}}; }
  /// The character before this token, which must not start its source.
  char preceding() const { return *(text.begin() - 1); }
};

/// Control characters count as blanks: tabs, line ends and the end-of-file mark of DOS.
constexpr bool is_blank(char c) {
  return c > 0 && c <= ' ';
}
constexpr bool is_digit(char c) {
  return c >= '0' && c <= '9';
}
constexpr bool is_letter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}
constexpr bool starts_comment(char c) {
  return c == '#' || c == '!';
}

/// Takes the first line off `rest`, without its line end or byte-order mark.
Token take_line(Token& rest);

/// Takes the first line that is not blank off `rest`, and trims it; empty if there is none.
Token take_filled_line(Token& rest);

/// Takes the first run of characters other than blanks off `rest`; empty if there is none.
Token take_word(Token& rest);

std::vector<Token> words(Token text);
Token trim(Token text);
std::string lower_case(std::string_view text);

}  // namespace polmd
