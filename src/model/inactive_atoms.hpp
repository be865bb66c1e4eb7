// Atoms that neither dynamics nor minimization moves.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "io/index_rows.hpp"
#include "physics/vector.hpp"

namespace polmd {

class Keywords;

/// An interaction among these atoms alone cannot change, and is left out of the energy.
struct InactiveAtoms {
  std::vector<std::uint8_t> flags;  ///< for each atom; empty if all are active

  bool any() const { return !flags.empty(); }
  int count() const { return static_cast<int>(std::ranges::count(flags, 1)); }
  bool has(int atom) const { return any() && flags[atom] != 0; }
  bool has_all(std::span<const int> atoms) const {
    return std::ranges::all_of(atoms, [this](int atom) { return has(atom); });
  }

  /// A site that atoms place is as active as they are.
  void make_follow(int site, std::span<const int> atoms) {
    if (any()) flags[site] = has_all(atoms) ? 1 : 0;
  }

  /// Those of the groups that may be moved as a whole.
  IndexRows free_groups(const IndexRows& groups) const;
};

/// By ACTIVE, or else by ACTIVE-SPHERE and INACTIVE. The positions are those of the file.
InactiveAtoms choose_inactive_atoms(const Keywords& keywords, std::span<const Vec3d> positions);

}  // namespace polmd
