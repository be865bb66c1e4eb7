#include "io/xyz_writer.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <iterator>

#include <fmt/format.h>

namespace polmd {
namespace {

/// Wide enough for any double with ten decimals.
using Digits = std::array<char, 336>;

std::string_view fixed(double value, int decimals, Digits& digits) {
  const auto end =
      std::to_chars(digits.begin(), digits.end(), value, std::chars_format::fixed, decimals);
  return {digits.data(), end.ptr};
}

/// Tinker's width, or more if a number would touch the one before it.
std::size_t column_width(std::span<const Vec3d> positions, int decimals) {
  double least = 0;
  double greatest = 0;
  for (const auto& [x, y, z] : positions) {
    least = std::min({least, x, y, z});
    greatest = std::max({greatest, x, y, z});
  }
  Digits digits;
  return std::max({static_cast<std::size_t>(decimals) + 6,
                   fixed(least, decimals, digits).size() + 1,
                   fixed(greatest, decimals, digits).size() + 1});
}

}  // namespace

FrameFormatter::FrameFormatter(std::string_view title, std::span<const std::string_view> symbols,
                               std::span<const int> types, const IndexRows& bonds, int digits)
    : decimals_(std::clamp(digits + digits % 2, 6, 10)) {
  const std::size_t width = std::max<std::size_t>(6, std::to_string(bonds.size()).size() + 1);
  count_line_ = fmt::format("{:{}}{}{}\n", bonds.size(), width, title.empty() ? "" : "  ", title);
  const auto out = std::back_inserter(atom_lines_);
  for (int atom = 0; atom < bonds.size(); ++atom) {
    fmt::format_to(out, "{:{}}  {:<3}", atom + 1, width, symbols[atom].substr(0, 3));
    gaps_.push_back(atom_lines_.size());
    fmt::format_to(out, " {:5}", types[atom]);
    for (const int partner : bonds[atom]) fmt::format_to(out, "{:{}}", partner + 1, width);
    atom_lines_.push_back('\n');
  }
}

std::string FrameFormatter::format(std::span<const Vec3d> positions,
                                   const std::optional<Box>& box) const {
  const std::size_t width = column_width(positions, decimals_);
  std::string text = count_line_;
  text.reserve(text.size() + atom_lines_.size() + 3 * (width + 1) * (positions.size() + 2));
  Digits digits;
  const auto append = [&](const Vec3d& vector) {
    for (int axis = 0; axis < 3; ++axis) {
      const std::string_view number = fixed(vector[axis], decimals_, digits);
      text.append(width - std::min(number.size(), width - 1), ' ').append(number);
    }
  };

  if (box) {
    text.push_back(' ');
    append(box->lengths);
    append(box->angles);
    text.push_back('\n');
  }
  std::size_t copied = 0;
  for (std::size_t atom = 0; atom < positions.size(); ++atom) {
    const std::size_t gap = gaps_.at(atom);
    text.append(atom_lines_, copied, gap - copied);
    append(positions[atom]);
    copied = gap;
  }
  return std::move(text.append(atom_lines_, copied));
}

}  // namespace polmd
