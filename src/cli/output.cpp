#include "cli/output.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cmath>
#include <cstdio>
#include <system_error>
#include <utility>

#include "io/source.hpp"

namespace polmd::cli {
namespace {

constexpr const char* erase_line = "\r\033[K";

bool& status_is_shown() {
  static bool shown = false;
  return shown;
}

bool& asides_are_muted() {
  static bool muted = false;
  return muted;
}

}  // namespace

void flush_output(std::FILE* stream) {
  if (std::fflush(stream) != 0 || std::ferror(stream) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
  }
}

void print_aside(std::string_view line) {
  if (asides_are_muted()) return;
  erase_status_line();
  std::fflush(stdout);
  std::fputs(fmt::format("{}\n", line).c_str(), stderr);
}

void mute_asides() {
  asides_are_muted() = true;
}

bool has_status_line() {
  return isatty(STDERR_FILENO) != 0;
}

void show_status_line(std::string_view text) {
  std::fflush(stdout);
  // With wrapping off, a narrow terminal cuts the text, which so stays on its one line.
  std::fputs(fmt::format("{}\033[?7l{}\033[?7h\r", erase_line, text).c_str(), stderr);
  // This waits in the buffer, and clears the way for the next line of results.
  if (isatty(STDOUT_FILENO) != 0) std::fputs(erase_line, stdout);
  status_is_shown() = true;
}

void erase_status_line() {
  if (std::exchange(status_is_shown(), false)) std::fputs(erase_line, stderr);
}

void print_heading(std::string_view title) {
  fmt::print("\n {} :\n\n", title);
}

void print_setting(std::string_view label, std::string_view value) {
  fmt::print("   {:<19} {}\n", label, value);
}

void print_settings(const LabelledValues& settings) {
  for (const auto& [label, value] : settings) print_setting(label, value);
}

void print_wrapped(std::string_view text, std::size_t indent) {
  constexpr std::size_t width = 79;
  std::string line;
  for (const Token& word : words({nullptr, text})) {
    if (!line.empty() && indent + line.size() + 1 + word.text.size() > width) {
      fmt::print("{:{}}{}\n", "", indent, std::exchange(line, {}));
    }
    line.append(line.empty() ? "" : " ") += word.text;
  }
  fmt::print("{:{}}{}\n", "", indent, line);
}

std::string fixed(double value, int width, int decimals) {
  return fmt::format(" {:{}.{}f}", value, width - 1, decimals);
}

std::string fixed_or_dash(double value, int width, int decimals) {
  return std::isnan(value) ? fmt::format("{:>{}}", "-", width) : fixed(value, width, decimals);
}

std::string fixed(const Vec3d& values, int width, int decimals) {
  return fixed(values.x, width, decimals) + fixed(values.y, width, decimals) +
         fixed(values.z, width, decimals);
}

std::string matrix_lines(std::string_view label, const Mat3d& matrix,
                         std::string_view second_label) {
  const auto line = [](std::string_view text, const Vec3d& row) {
    return fmt::format("{:36}{}\n", text, fixed(row, 13, 3));
  };
  return line(label, matrix.x) + line(second_label, matrix.y) + line("", matrix.z);
}

}  // namespace polmd::cli
