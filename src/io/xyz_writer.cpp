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
  gaps_.push_back(atom_lines_.size());
}

Pieces FrameFormatter::format(std::span<const Vec3d> positions,
                              const std::optional<Box>& box) const {
  const std::size_t width = column_width(positions, decimals_);
  const auto append = [&](std::string& text, const Vec3d& vector) {
    Digits digits;
    for (int axis = 0; axis < 3; ++axis) {
      const std::string_view number = fixed(vector[axis], decimals_, digits);
      text.append(width - std::min(number.size(), width - 1), ' ').append(number);
    }
  };

  std::string head = count_line_;
  if (box) {
    head.push_back(' ');
    append(head, box->lengths);
    append(head, box->angles);
    head.push_back('\n');
  }
  Pieces pieces{head.append(atom_lines_, 0, gaps_.front())};
  add_lines(pieces, positions.size(), [&](std::size_t first, std::size_t end) {
    std::string text;
    text.reserve(gaps_.at(end) - gaps_[first] + 3 * width * (end - first));
    for (std::size_t atom = first; atom < end; ++atom) {
      append(text, positions[atom]);
      text.append(atom_lines_, gaps_[atom], gaps_[atom + 1] - gaps_[atom]);
    }
    return text;
  });
  return pieces;
}

}  // namespace polmd
