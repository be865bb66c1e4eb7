#include "io/numbers.hpp"

#include <charconv>
#include <cmath>
#include <limits>
#include <string>

#include <fmt/format.h>

#include "io/input_error.hpp"

namespace polmd {
namespace {

/// Reads a number off the front of `text`.
template <class Number>
std::optional<Number> take_number(std::string_view& text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{}) return {};
  text.remove_prefix(end - text.data());
  return value;
}

template <class Number>
std::optional<Number> whole_text_as(std::string_view text) {
  const auto value = take_number<Number>(text);
  return text.empty() ? value : std::nullopt;
}

InputError expected(const Token& token, std::string_view what) {
  const bool has_comma = token.text.find(',') != std::string_view::npos;
  return {token, fmt::format("expected {}", what), has_comma ? "write decimals with a point" : ""};
}

}  // namespace

std::optional<double> parse_real(std::string_view text) {
  std::string_view rest = text;
  const auto value = take_number<double>(rest);
  if (!value || !std::isfinite(*value)) return {};
  if (rest.empty()) return value;

  std::string respelled(text.substr(0, text.size() - rest.size()));
  const bool bare_exponent = rest.size() == 4 && (rest[0] == '-' || rest[0] == '+') &&
                             respelled.find('.') != std::string::npos;
  if (rest[0] != 'D' && rest[0] != 'd' && !bare_exponent) return {};
  return whole_text_as<double>(respelled.append("e").append(rest.substr(bare_exponent ? 0 : 1)));
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
  return whole_text_as<std::int64_t>(text);
}

std::optional<int> parse_int(std::string_view text) {
  const auto value = whole_text_as<int>(text);
  return value != std::numeric_limits<int>::min() ? value : std::nullopt;
}

double to_real(const Token& token, std::string_view what) {
  if (const auto value = parse_real(token.text)) return *value;
  throw expected(token, what);
}

int to_int(const Token& token, std::string_view what) {
  if (const auto value = parse_int(token.text)) return *value;
  throw expected(token, what);
}

}  // namespace polmd
