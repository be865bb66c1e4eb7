// HIPPO's damped dispersion, J. Chem. Phys. 149, 084115 (2018), for a pair with CᵢCₖ = 1.
#pragma once

#include "physics/ladders.hpp"
#include "physics/radial.hpp"

namespace polmd {

/// −F²/r⁶ with F = (3λ₂ − λ₁)/2, from the numerators Xₙ = (2n − 1)!! (1 − λₙ) of the ladder that
/// two exponential densities have.
template <class T>
POLMD_INLINE Radial<T> damped_dispersion(const T& inverse_r, const Ladder<T>& x) {
  const T damping = T(1) - T(0.5) * (x[2] - x[1]);
  const T growth = x[3] - T(6) * x[2] + T(3) * x[1];  // 2r dF/dr
  const T scaled = damping * power<6>(inverse_r);
  return {-scaled * damping, scaled * inverse_r * (T(6) * damping - growth)};
}

/// Takes back what the mesh holds of a pair: [1 − (1 + z + z²/2) exp(−z)]/r⁶, with z = β²r².
template <class T>
POLMD_INLINE Radial<T> dispersion_screening(const T& r, Element<T> beta) {
  const T z = T(beta * beta) * r * r;
  const T gaussian = decay(z);
  // exp(−z) Σ zⁿ/(n + 4)!, whose closed form cancels for the atoms that a soft core lets overlap.
  const T series = gaussian * polynomial(z, 1.0 / 24, 1.0 / 120, 1.0 / 720, 1.0 / 5040, 1.0 / 40320,
                                         1.0 / 362880, 1.0 / 3628800);
  const T closed = (T(1) - gaussian * polynomial(z, 1, 1, 0.5, 1.0 / 6)) * power<4>(inverse(z));
  const T rest = select(z < T(sizeof(beta) == sizeof(float) ? 1 : 0.125), series, closed);
  return {T(power<6>(beta)) * (T(Element<T>(1) / 6) * gaussian + z * rest),
          T(-6 * power<8>(beta)) * r * rest};
}

}  // namespace polmd
