#pragma once

#include "physics/vector.hpp"

namespace polmd {

/// A gradient as the shares that each interaction gives each of its atoms, in kcal/mol/Å.
/// An interaction overwrites its own shares and an atom adds up its own, so there is nothing to
/// clear, no atomic, no overflow, and the order of the sum is fixed.
struct GradientShares {
  Vec3d* shares;
  const int* first;  ///< atom i has the shares first[i] … first[i + 1] − 1

  /// The share that `ShareLayout::claim` numbered so.
  POLMD_INLINE Vec3d& at(int atom, int place) const { return shares[first[atom] + place]; }

  POLMD_INLINE Vec3d sum(int atom) const {
    Vec3d gradient{};
    const int end = first[atom + 1];
    for (int share = first[atom]; share < end; ++share) gradient += shares[share];
    return gradient;
  }
};

}  // namespace polmd
