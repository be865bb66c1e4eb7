// Radial ladders: B₀(r), B₁(r), … with Bₙ₊₁ = −(1/r) dBₙ/dr. A ladder is all that tells one
// electrostatic model from another. Rungs that a caller does not read are never computed.
#pragma once

#include <numbers>

#include "physics/scalar.hpp"

namespace polmd {

template <class T>
struct Ladder {
  static constexpr int size = 6;  // the force between two quadrupoles reads B₅
  T rungs[size];

  POLMD_INLINE static Ladder zero() { return {{T(0), T(0), T(0), T(0), T(0), T(0)}}; }

  POLMD_INLINE const T& operator[](int n) const { return rungs[n]; }

  /// This ladder plus a multiple of another.
  POLMD_INLINE Ladder plus(const T& factor, const Ladder& other) const {
    Ladder sum;
    POLMD_UNROLL
    for (int n = 0; n < size; ++n) sum.rungs[n] = rungs[n] + factor * other[n];
    return sum;
  }

  POLMD_INLINE Ladder times(const T& factor) const {
    Ladder product;
    POLMD_UNROLL
    for (int n = 0; n < size; ++n) product.rungs[n] = factor * rungs[n];
    return product;
  }
};

/// B₀ = 1/r. Like every ladder here, it vanishes if `inverse_r` is 0.
template <class T>
POLMD_INLINE Ladder<T> coulomb_ladder(const T& inverse_r) {
  const T inverse_r2 = inverse_r * inverse_r;
  Ladder<T> ladder;
  ladder.rungs[0] = inverse_r;
  POLMD_UNROLL
  for (int n = 1; n < Ladder<T>::size; ++n) {
    ladder.rungs[n] = T(2 * n - 1) * inverse_r2 * ladder[n - 1];
  }
  return ladder;
}

/// B₀ = erfc(βr)/r, which for β = 0 is the Coulomb ladder.
template <class T>
POLMD_INLINE Ladder<T> ewald_ladder(const T& r, const T& inverse_r, Element<T> beta) {
  const T x = T(beta) * r;
  const T gaussian = decay(x * x);
  const T inverse_r2 = inverse_r * inverse_r;
  Ladder<T> ladder;
  ladder.rungs[0] = complementary_error(x, gaussian) * inverse_r;
  Element<T> factor = 2 * beta * std::numbers::inv_sqrtpi_v<Element<T>>;  // (2β²)ⁿ/(β√π)
  POLMD_UNROLL
  for (int n = 1; n < Ladder<T>::size; ++n) {
    ladder.rungs[n] = (T(2 * n - 1) * ladder[n - 1] + T(factor) * gaussian) * inverse_r2;
    factor *= 2 * beta * beta;
  }
  return ladder;
}

/// Bₙ = (1 − Pₙ exp(−v)) Cₙ. An induced dipole has no charge or quadrupole, so B₀ and B₅ are never
/// read.
template <class T>
POLMD_INLINE Ladder<T> damped_ladder(const Ladder<T>& coulomb, const T& v, const T& p2, const T& p3,
                                     const T& p4) {
  const T tail = decay(v);
  const T one(1);
  return {{T(0), (one - tail) * coulomb[1], (one - p2 * tail) * coulomb[2],
           (one - p3 * tail) * coulomb[3], (one - p4 * tail) * coulomb[4], T(0)}};
}

/// Thole's damping, Chem. Phys. 59, 341 (1981), as AMOEBA has it: v = a r³/√(αᵢαₖ).
template <class T>
POLMD_INLINE Ladder<T> thole_ladder(const T& r, const Ladder<T>& coulomb, const T& damping) {
  const T v = lesser(damping * power<3>(r), T(60));
  return damped_ladder(coulomb, v, polynomial(v, 1, 1), polynomial(v, 1, 1, 3.0 / 5),
                       polynomial(v, 1, 1, 18.0 / 35, 9.0 / 35));
}

/// The damping of the permanent field in AMOEBA+, J. Chem. Theory Comput. 15, 4122 (2019):
/// v = a √(r³/√(αᵢαₖ)).
template <class T>
POLMD_INLINE Ladder<T> direct_ladder(const T& r, const Ladder<T>& coulomb, const T& damping) {
  const T v = lesser(damping * r * r * inverse_sqrt(r), T(60));
  return damped_ladder(coulomb, v, polynomial(v, 1, 0.5), polynomial(v, 1, 13.0 / 20, 3.0 / 20),
                       polynomial(v, 1, 29.0 / 40, 9.0 / 40, 9.0 / 280));
}

/// The v beyond which damping is lost in the rounding of a `Real`. In float it then changes B₁ by
/// 2e-8 and B₄, which carries a thousandth of the force at that range, by 3e-5.
template <class Real>
inline constexpr double thole_reach = sizeof(Real) == sizeof(float) ? 18 : 50;

}  // namespace polmd
