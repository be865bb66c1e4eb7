#include "io/input_error.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace polmd {
namespace {

/// The columns that UTF-8 text takes: all bytes but those that continue a character.
std::size_t columns(std::string_view text) {
  return std::ranges::count_if(text, [](unsigned char c) { return (c & 0xC0U) != 0x80U; });
}

/// The part of the token's line that lies near it, with the token underlined.
std::string excerpt(const Token& where) {
  constexpr std::size_t reach = 80;
  const std::string_view all = where.source->text;
  const std::size_t at = where.text.data() - all.data();
  std::string_view before = all.substr(at - std::min(at, reach), std::min(at, reach));
  before.remove_prefix(before.find_last_of("\r\n") + 1);
  std::string_view after = all.substr(at, reach);
  after = after.substr(0, after.find_first_of("\r\n"));

  std::string line = fmt::format("{}{}", before, after);
  std::ranges::replace_if(line, [](unsigned char c) { return c < ' '; }, ' ');
  std::string marks(std::max<std::size_t>(columns(after.substr(0, where.text.size())), 1), '~');
  marks.front() = '^';
  return fmt::format("\n    {}\n    {}{}", line, std::string(columns(before), ' '), marks);
}

std::string hint_line(std::string_view hint) {
  return hint.empty() ? "" : fmt::format("\nhint: {}", hint);
}

}  // namespace

InputError::InputError(const Token& where, std::string_view problem, std::string_view hint)
    : std::runtime_error(fmt::format("{}: error: {}{}{}", where.place(), problem, excerpt(where),
                                     hint_line(hint))) {}

InputError::InputError(std::string_view problem, std::string_view hint)
    : std::runtime_error(fmt::format("error: {}{}", problem, hint_line(hint))) {}

}  // namespace polmd
