#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/box.hpp"
#include "io/index_rows.hpp"
#include "io/pieces.hpp"

namespace polmd {

/// Lays out frames of an .xyz or .arc file in Tinker's columns. Any thread may call `format`.
class FrameFormatter {
 public:
  /// `digits` is the keyword DIGITS, which gives 6, 8 or 10 decimals.
  FrameFormatter(std::string_view title, std::span<const std::string_view> symbols,
                 std::span<const int> types, const IndexRows& bonds, int digits);

  Pieces format(std::span<const Vec3d> positions, const std::optional<Box>& box) const;

 private:
  std::string count_line_;
  /// The atom lines without their coordinates, and where in them each atom's coordinates go.
  /// A last entry marks their end.
  std::string atom_lines_;
  std::vector<std::size_t> gaps_;
  int decimals_;
};

}  // namespace polmd
