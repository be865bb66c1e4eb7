#pragma once

#include <array>

#include "physics/internal_coordinates.hpp"

namespace polmd {

/// Charge that flows from the centre of an angle to its ends as the bonds stretch and the angle
/// bends, J. Phys. Chem. Lett. 11, 419 (2020). A lone bond is an angle with both ends on one atom.
struct ChargeFlux {
  static constexpr int atom_count = 3;
  using Coordinates = Internal<Distance<0, 1>, Distance<2, 1>, Angle<0, 1, 2>>;

  // Each holds the first bond, the last bond and the angle, in Å and radians.
  Vec3d rest;
  Vec3d to_first, to_last;  ///< the charge that an end gains for a unit of each, e

  template <class Atoms>
  POLMD_INLINE std::array<double, atom_count> gains(const Atoms& r) const {
    const Vec3d strain =
        Vec3d{Distance<0, 1>(r).value(), Distance<2, 1>(r).value(), Angle<0, 1, 2>(r).value()} -
        rest;
    return {dot(to_first, strain), -dot(to_first + to_last, strain), dot(to_last, strain)};
  }

  /// The work of the flux against fixed potentials, up to a constant.
  struct Work {
    Vec3d slopes;

    template <class T>
    POLMD_INLINE T energy(const T& first, const T& last, const T& angle) const {
      return slopes.x * first + slopes.y * last + slopes.z * angle;
    }
  };

  POLMD_INLINE Work work(const std::array<double, atom_count>& potentials) const {
    return {(potentials[0] - potentials[1]) * to_first + (potentials[2] - potentials[1]) * to_last};
  }
};

}  // namespace polmd
