#pragma once

#include "physics/lattice.hpp"

namespace polmd {

/// An atom that acts from r_parent + factor (r − r_parent).
struct Reduction {
  int parent;
  double factor;
};

/// The points between which a term measures its distances.
struct SitePositions {
  const Vec3d* positions;
  const Reduction* reductions;  ///< null if the sites are the atoms
  const Lattice* lattice;
  bool bonds_wrap;

  /// From one atom to another of its molecule.
  POLMD_INLINE Vec3d arm(int from, int to) const {
    const Vec3d r = positions[to] - positions[from];
    return bonds_wrap ? lattice->image(r) : r;
  }

  POLMD_INLINE Vec3d operator[](int atom) const {
    if (reductions == nullptr) return positions[atom];
    const Reduction reduction = reductions[atom];
    return positions[atom] + (1 - reduction.factor) * arm(atom, reduction.parent);
  }
};

}  // namespace polmd
