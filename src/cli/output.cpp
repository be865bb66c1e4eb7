#include "cli/output.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <cstdio>
#include <system_error>

namespace polmd::cli {

void flush_output() {
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
  }
}

void warn(std::string_view message) {
  fmt::print(stderr, "warning: {}\n", message);
}

std::string fixed(double value, int width, int decimals) {
  return fmt::format(" {:{}.{}f}", value, width - 1, decimals);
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
