#pragma once

#include "physics/vector.hpp"

namespace polmd {

/// A gradient as the shares that each interaction gives each of its atoms, in kcal/mol/Å.
/// An interaction overwrites its own shares and an atom adds up its own, so there is nothing to
/// clear, no atomic, no overflow, and the order of the sum is fixed.
struct GradientShares {
  static constexpr int team_size = 4;  ///< of the kernels that sum shares

  Vec3d* shares;
  const int* first;  ///< atom i has the shares first[i] … first[i + 1] − 1

  /// The share that `ShareLayout::claim` numbered so.
  POLMD_INLINE Vec3d& at(int atom, int place) const { return shares[first[atom] + place]; }

  /// Known to all lanes, which must all call it. A protein atom has about 100 shares, so several
  /// loads are in flight at once.
  template <class Team>
  POLMD_INLINE Vec3d sum(int atom, const Team& team) const {
    const int end = first[atom + 1];
    const auto load = [&](int share) { return share < end ? shares[share] : Vec3d{}; };
    Vec3d gradient{};
    for (int share = first[atom] + team.lane; share < end; share += 4 * Team::size) {
      gradient += (shares[share] + load(share + Team::size)) +
                  (load(share + 2 * Team::size) + load(share + 3 * Team::size));
    }
    return team.template sum<double>(gradient);
  }
};

/// The gradients that an integrator applies at different rates.
struct LevelGradients {
  GradientShares nonbonded;
  GradientShares short_range;  ///< a part of the nonbonded; without shares unless it is set apart
  GradientShares bonded;
};

}  // namespace polmd
