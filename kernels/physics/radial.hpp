// Energies that depend on a distance alone.
#pragma once

#include "physics/scalar.hpp"

namespace polmd {

/// A function of distance, in kcal/mol, and its derivative.
template <class T>
struct Radial {
  T energy, slope;

  friend POLMD_INLINE Radial operator+(const Radial& a, const Radial& b) {
    return {a.energy + b.energy, a.slope + b.slope};
  }
  friend POLMD_INLINE Radial operator*(const T& factor, const Radial& a) {
    return {factor * a.energy, factor * a.slope};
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

  /// y
  template <class T>
  POLMD_INLINE T progress(const T& r) const {
    return greater(r * T(inverse_width) - T(start * inverse_width), T(0));
  }

  template <class T>
  POLMD_INLINE Radial<T> operator()(const T& r, const Radial<T>& term) const {
    const T y = progress(r);
    const T y2 = y * y;
    const T value = T(1) + y2 * y * polynomial(y, -10, 15, -6);
    const T slope = T(-30 * inverse_width) * power<2>(y - y2);
    return {value * term.energy, value * term.slope + slope * term.energy};
  }
};

}  // namespace polmd
