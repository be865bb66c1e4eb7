// Numbers as Fortran programs and people write them.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "io/source.hpp"

namespace polmd {

/// The whole text as a finite number. The exponent starts with E or D, which Fortran leaves out
/// before one of three digits.
std::optional<double> parse_real(std::string_view text);
std::optional<std::int64_t> parse_integer(std::string_view text);
/// Never the most negative int, so that the result can be negated.
std::optional<int> parse_int(std::string_view text);

/// These throw an `InputError` that says "expected `what`".
double to_real(const Token& token, std::string_view what = "a number");
int to_int(const Token& token, std::string_view what = "a whole number");

}  // namespace polmd
