#pragma once

#include "physics/vector.hpp"

namespace polmd {

/// The fourth site of a water such as TIP4P, at r_O + (w/2) (r_H₁ + r_H₂ − 2 r_O).
struct MasslessSite {
  int site;
  Vec3i atoms;   ///< the oxygen, then the hydrogens
  double reach;  ///< w: how far it lies towards the middle of the hydrogens

  POLMD_INLINE Vec3d weights() const { return {1 - reach, reach / 2, reach / 2}; }

  POLMD_INLINE Vec3d position(const Vec3d* positions) const {
    return weights() * Mat3d{positions[atoms.x], positions[atoms.y], positions[atoms.z]};
  }
};

}  // namespace polmd
