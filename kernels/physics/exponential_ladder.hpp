// Ladders of exponential densities, from which come charge penetration, the damping of dispersion
// and the overlap of orbitals. J. Chem. Theory Comput. 17, 7056 (2021).
//
// The ladder of exp(−x)/r, with x = ar, is kₙ(x)/r²ⁿ⁺¹, where kₙ = θₙ(x) exp(−x) and θₙ is a
// reverse Bessel polynomial. That of x²ʲ k₋ⱼ(x)/r is x²ʲ kₙ₋ⱼ(x)/r²ⁿ⁺¹.
#pragma once

#include "physics/ladders.hpp"

namespace polmd {

/// The numerators Xₙ = Σⱼ wⱼ x²ʲ kₙ₋ⱼ(x) of one ladder.
template <class T>
struct Exponential {
  T rate;        ///< a, 1/Å
  T weights[4];  ///< w
};

/// Adds the numerators of one term to those in `sum`. A weight may be `Zero`.
template <class T, class W0, class W1, class W2, class W3>
POLMD_INLINE void add_numerators(const T& x, const W0& w0, const W1& w1, const W2& w2, const W3& w3,
                                 Ladder<T>& sum) {
  const T x2 = x * x;
  T theta[Ladder<T>::size] = {T(1), T(1) + x};
  POLMD_UNROLL
  for (int n = 2; n < Ladder<T>::size; ++n) {
    theta[n] = T(2 * n - 1) * theta[n - 1] + x2 * theta[n - 2];
  }
  const T tail = decay(x);
  // θ₋ₙ = θₙ₋₁/x²ⁿ⁻¹
  sum.rungs[0] += tail * (w0 + x * (w1 + w2 * theta[1] + w3 * theta[2]));
  sum.rungs[1] += tail * (w0 * theta[1] + x2 * (w1 + x * (w2 + w3 * theta[1])));
  sum.rungs[2] += tail * (w0 * theta[2] + x2 * (w1 * theta[1] + x2 * (w2 + x * w3)));
  POLMD_UNROLL
  for (int n = 3; n < Ladder<T>::size; ++n) {
    sum.rungs[n] +=
        tail * (w0 * theta[n] +
                x2 * (w1 * theta[n - 1] + x2 * (w2 * theta[n - 2] + x2 * w3 * theta[n - 3])));
  }
}

/// Bₙ = Xₙ/r²ⁿ⁺¹
template <class T>
POLMD_INLINE Ladder<T> ladder_of_numerators(const Ladder<T>& numerators, const T& inverse_r) {
  Ladder<T> ladder;
  T factor = inverse_r;
  POLMD_UNROLL
  for (int n = 0; n < Ladder<T>::size; ++n) {
    ladder.rungs[n] = factor * numerators[n];
    factor *= inverse_r * inverse_r;
  }
  return ladder;
}

/// The ladder of B₀², by Leibniz's rule.
template <class T>
POLMD_INLINE Ladder<T> ladder_of_square(const Ladder<T>& b) {
  const T two(2);
  return {{b[0] * b[0], two * b[0] * b[1], two * (b[0] * b[2] + b[1] * b[1]),
           two * (b[0] * b[3] + T(3) * b[1] * b[2]),
           two * (b[0] * b[4] + T(4) * b[1] * b[3] + T(3) * b[2] * b[2]),
           two * (b[0] * b[5] + T(5) * b[1] * b[4] + T(10) * b[2] * b[3])}};
}

/// The x beyond which such a ladder is lost beside Coulomb's in the rounding of a `Real`.
template <class Real>
inline constexpr double exponential_reach = sizeof(Real) == sizeof(float) ? 25 : 48;

}  // namespace polmd
