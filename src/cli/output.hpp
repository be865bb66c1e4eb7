// Text for standard output, and asides such as warnings and progress for standard error.
#pragma once

#include <cstdio>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "physics/vector.hpp"

namespace polmd::cli {

/// Drivers poll the log, so call this after each frame. Throws if any write has failed.
void flush_output(std::FILE* stream = stdout);

/// Prints a line to standard error. Work goes on even if that fails.
void print_aside(std::string_view line);
/// Discards those lines from now on.
void mute_asides();

/// Whether standard error is a terminal. Its last line can then show a status, until anything else
/// is printed.
bool has_status_line();
void show_status_line(std::string_view text);
void erase_status_line();

/// " Title :", between empty lines.
void print_heading(std::string_view title);

/// A label and its value, under such a heading.
void print_setting(std::string_view label, std::string_view value);

using LabelledValues = std::vector<std::pair<std::string, std::string>>;
void print_settings(const LabelledValues& settings);

/// In lines that fit 80 columns, each with this many blanks before it.
void print_wrapped(std::string_view text, std::size_t indent);

/// A number at the right of a field. One that overflows the field still has a blank before it,
/// since drivers split lines at blanks.
std::string fixed(double value, int width, int decimals);
std::string fixed(const Vec3d& values, int width, int decimals);
std::string fixed_or_dash(double value, int width, int decimals);  ///< a dash for no number

/// Three lines: labels in the first 36 columns, then the rows in fields of 13.3.
std::string matrix_lines(std::string_view label, const Mat3d& matrix,
                         std::string_view second_label = {});

/// The decimals that the DIGITS keyword asks for: 4, 6 or 8.
struct Digits {
  int decimals = 4;

  /// In a field of the same width at any number of decimals.
  std::string within(double value, int width) const { return fixed(value, width, decimals); }

  /// In a field that has this width at 4 decimals, and widens with them: 15.4, 17.6, 19.8.
  template <class Value>
  std::string widening(const Value& value, int width) const {
    return fixed(value, width + decimals - 4, decimals);
  }
};

}  // namespace polmd::cli
