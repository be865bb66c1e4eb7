#include "cli/command.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/numbers.hpp"

namespace polmd::cli {

double Argument::real() const {
  const auto value = parse_real(text);
  if (!value) refuse("a number");
  return *value;
}

double Argument::positive_real() const {
  const auto value = parse_real(text);
  if (!value || *value <= 0) refuse("a positive number");
  return *value;
}

std::int64_t Argument::integer() const {
  const auto value = parse_integer(text);
  if (!value) refuse("a whole number");
  return *value;
}

std::int64_t Argument::positive_integer() const {
  const auto value = parse_integer(text);
  if (!value || *value <= 0) refuse("a positive whole number");
  return *value;
}

bool Argument::yes() const {
  return choice({"y", "yes", "n", "no"}) < 2;
}

std::size_t Argument::choice(const std::vector<std::string_view>& words) const {
  const auto match = std::ranges::find(words, lower_case(text));
  if (match == words.end()) {
    std::string list(words.front());
    for (std::size_t i = 1; i < words.size(); ++i) {
      list.append(i + 1 < words.size() ? ", " : " or ").append(words[i]);
    }
    refuse(list);
  }
  return match - words.begin();
}

void Argument::refuse(std::string_view requirement) const {
  throw UsageError(fmt::format("{} must be {}, not '{}'", name, requirement, text));
}

std::optional<Argument> Arguments::option(std::string_view name) const {
  const auto given = options.find(name);
  if (given == options.end()) return std::nullopt;
  return Argument{given->first, given->second};
}

std::optional<double> Arguments::positive_option(std::string_view name) const {
  const std::optional<Argument> given = option(name);
  return given ? std::optional(given->positive_real()) : std::nullopt;
}

std::optional<double> Arguments::nonnegative_option(std::string_view name) const {
  const std::optional<Argument> given = option(name);
  if (!given) return std::nullopt;
  if (given->real() < 0) given->refuse("0 or more");
  return given->real();
}

std::optional<Argument> Arguments::answer(std::size_t place, std::string_view name) const {
  if (place >= answers.size() || answers[place].empty()) return std::nullopt;
  return Argument{std::string(name), answers[place]};
}

}  // namespace polmd::cli
