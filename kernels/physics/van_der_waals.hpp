// The van der Waals potentials. Each has a soft form, which stays finite at any distance for a pair
// whose coupling λ is under 1, and is the plain one at λ = 1.
#pragma once

#include "physics/radial.hpp"

namespace polmd {

/// The parameters of a pair, with the constant factors of its potential taken in once.
template <class T, bool soft>
struct PairWell {
  T size, height;
};
template <class T>
struct PairWell<T, true> {
  T size, height, softness;
};

template <class Real, bool soft>
PairWell<Real, soft> make_well(double size, double height, double softness) {
  PairWell<Real, soft> well{};
  well.size = static_cast<Real>(size);
  well.height = static_cast<Real>(height);
  if constexpr (soft) well.softness = static_cast<Real>(softness);
  return well;
}

/// The buffered 14-7 term, J. Am. Chem. Soc. 114, 7827 (1992), with ρ = r/R and α = 0.7 (1 − λ)²:
/// u = λ⁵ ε (1 + δ)⁷/(α + (ρ + δ)⁷) ((1 + γ)/(α + ρ⁷ + γ) − 2).
template <class RealType, bool is_soft>
struct Buffered147 {
  using Real = RealType;
  static constexpr bool soft = is_soft;

  Real delta, gamma;

  PairWell<Real, soft> well(double minimum, double depth, double lambda) const {
    return make_well<Real, soft>(depth == 0 ? 1 : 1 / minimum,
                                 power<5>(lambda) * depth * power<7>(1.0 + delta),
                                 0.7 * power<2>(1 - lambda));
  }

  template <class T>
  POLMD_INLINE Radial<T> operator()(const T& r, const T& /*inverse_r*/,
                                    const PairWell<T, soft>& pair) const {
    const T rho = r * pair.size;
    const T rho6 = power<6>(rho);
    const T shifted = rho + T(delta);
    T wall;  // height/(α + (ρ + δ)⁷)
    T u;     // −(d ln wall/dρ)/7
    T v;
    if constexpr (soft) {
      const T shifted6 = power<6>(shifted);
      const T fraction = inverse(shifted6 * shifted + pair.softness);
      wall = pair.height * fraction;
      u = shifted6 * fraction;
      v = inverse(rho6 * rho + (T(gamma) + pair.softness));
    } else {
      u = inverse(shifted);
      wall = pair.height * power<7>(u);
      v = inverse(rho6 * rho + T(gamma));
    }
    const T dip = T(1 + gamma) * v;
    const T energy = wall * (dip - T(2));
    return {energy, T(-7) * pair.size * (u * energy + wall * dip * v * rho6)};
  }
};

/// u = λ ε (w² − 2w), with 1/w = (r/R)⁶ + (1 − λ)/4.
template <class RealType, bool is_soft>
struct LennardJones {
  using Real = RealType;
  static constexpr bool soft = is_soft;

  PairWell<Real, soft> well(double minimum, double depth, double lambda) const {
    return make_well<Real, soft>(power<6>(minimum), lambda * depth, (1 - lambda) / 4);
  }

  template <class T>
  POLMD_INLINE Radial<T> operator()(const T& r, const T& inverse_r,
                                    const PairWell<T, soft>& pair) const {
    T fraction;   // w/R⁶
    T shrinking;  // −(d ln w/dr)/6
    if constexpr (soft) {
      const T r5 = power<5>(r);
      fraction = inverse(r5 * r + pair.softness * pair.size);
      shrinking = r5 * fraction;
    } else {
      fraction = power<6>(inverse_r);
      shrinking = inverse_r;
    }
    const T w = pair.size * fraction;
    const T scaled = pair.height * w;
    const T half_rate = scaled * w - scaled;  // (w du/dw)/2
    return {half_rate - scaled, T(-12) * shrinking * half_rate};
  }
};

}  // namespace polmd
