#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "io/box.hpp"
#include "io/index_rows.hpp"

namespace polmd {

/// Lays out the models of a PDB file. Tinker's files know no residues, so each molecule is one.
class PdbFormatter {
 public:
  PdbFormatter(std::span<const std::string> names, const IndexRows& bonds,
               std::span<const int> molecule_index);

  static std::string header(std::string_view title);
  /// Throws `std::range_error` for a number that does not fit its columns.
  std::string model(std::int64_t number, std::span<const Vec3d> positions,
                    const std::optional<Box>& box) const;
  /// The bonds, unless there are more atoms than serial numbers, and the end.
  const std::string& footer() const { return footer_; }

 private:
  std::vector<std::string> line_starts_;
  std::string footer_;
};

}  // namespace polmd
