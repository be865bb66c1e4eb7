// Partial charges, for a pair with f qᵢqₖ = 1.
#pragma once

#include "physics/radial.hpp"

namespace polmd {

/// What lets Coulomb's law end at a cutoff: the energy is (1/r − shift) S + T, where the bump
/// T = height y³ (1 − y)³ (64 − 25y) keeps the force from changing its sign within the taper S.
template <class Real>
struct CoulombShift {
  Real shift = 0, height = 0;  ///< 1/Å

  template <class T>
  POLMD_INLINE Radial<T> bump(const T& r, const Taper<Real>& taper) const {
    const T y = taper.progress(r);
    const T hill = y - y * y;
    const T tilt = polynomial(y, 64, -25);
    const T scaled = T(height) * hill * hill;
    return {scaled * hill * tilt,
            scaled * T(taper.inverse_width) * (polynomial(y, 3, -6) * tilt - T(25) * hill)};
  }
};

}  // namespace polmd
