// Tinker's restart file, .dyn.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/box.hpp"
#include "io/pieces.hpp"
#include "io/source.hpp"

namespace polmd {

struct Restart {
  std::string title;
  std::optional<Box> box;
  std::vector<Vec3d> positions;                ///< Å
  std::vector<Vec3d> velocities;               ///< Å/ps
  std::vector<Vec3d> accelerations;            ///< Å/ps²
  std::vector<Vec3d> alternate_accelerations;  ///< Å/ps²; their meaning depends on the writer
};

/// Refuses a file that is cut short or does not hold `atom_count` atoms.
Restart parse_restart(const Source& source, int atom_count);

/// Reals have 17 digits, so that every double comes back with the same bits.
Pieces format_restart(const Restart& restart);

}  // namespace polmd
