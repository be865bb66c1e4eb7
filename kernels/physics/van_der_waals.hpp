#pragma once

#include "physics/scalar.hpp"

namespace polmd {

/// A function of distance, in kcal/mol, and its derivative.
template <class T>
struct Radial {
  T energy, slope;
};

/// The buffered 14-7 term, J. Am. Chem. Soc. 114, 7827 (1992):
/// u = ε ((1 + δ)/(ρ + δ))⁷ ((1 + γ)/(ρ⁷ + γ) − 2), with ρ = r/R.
template <class Real>
struct Buffered147 {
  /// With the constant factors taken in once.
  template <class T>
  struct Pair {
    T inverse_minimum;  ///< 1/R
    T height;           ///< ε (1 + δ)⁷
  };

  Real delta, gamma;

  Pair<Real> pair(double minimum, double depth) const {
    if (depth == 0) return {1, 0};
    return {static_cast<Real>(1 / minimum), static_cast<Real>(depth * power<7>(1.0 + delta))};
  }

  template <class T>
  POLMD_INLINE Radial<T> operator()(const T& r, const Pair<T>& pair) const {
    const T rho = r * pair.inverse_minimum;
    const T rho6 = power<6>(rho);
    const T u = inverse(rho + T(delta));
    const T v = inverse(rho6 * rho + T(gamma));
    const T wall = pair.height * power<7>(u);
    const T well = T(1 + gamma) * v;
    const T energy = wall * (well - T(2));
    return {energy, T(-7) * pair.inverse_minimum * (u * energy + wall * well * v * rho6)};
  }
};

/// Takes a term smoothly to zero: S = 1 − 10y³ + 15y⁴ − 6y⁵, as y goes from 0 at `start` to 1.
template <class Real>
struct Taper {
  Real start = 0, inverse_width = 0;

  static Taper between(double start, double end) {
    if (!(start < end)) return {};
    return {static_cast<Real>(start), static_cast<Real>(1 / (end - start))};
  }

  template <class T>
  POLMD_INLINE Radial<T> operator()(const T& r, const Radial<T>& term) const {
    const T y = greater(r * T(inverse_width) - T(start * inverse_width), T(0));
    const T y2 = y * y;
    const T value = T(1) + y2 * y * polynomial(y, -10, 15, -6);
    const T slope = T(-30 * inverse_width) * power<2>(y - y2);
    return {value * term.energy, value * term.slope + slope * term.energy};
  }
};

}  // namespace polmd
