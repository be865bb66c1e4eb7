#pragma once

#include <cmath>

#include "physics/radial.hpp"
#include "physics/units.hpp"

namespace polmd {

/// The screened nuclear repulsion of Ziegler, Biersack and Littmark, V = k Z₁Z₂ φ(r/s)/r. To it is
/// added c₀ + c₃d³ + c₄d⁴, where d is the distance beyond an inner radius, so that the energy and
/// two of its derivatives end at an outer one.
template <class T>
struct ZblPair {
  T strength;           ///< k Z₁Z₂, kcal Å/mol
  T inverse_screening;  ///< 1/s, 1/Å
  T constant, cubic, quartic;

  /// V and its first two derivatives.
  struct Screened {
    T value, slope, curvature;
  };

  POLMD_INLINE Screened screened(const T& r, const T& inverse_r) const {
    Screened phi{T(0), T(0), T(0)};
    const auto add = [&](Element<T> height, Element<T> exponent) {
      const T rate = T(exponent) * inverse_screening;
      const T term = T(height) * decay(rate * r);
      phi = {phi.value + term, phi.slope - rate * term, phi.curvature + rate * rate * term};
    };
    add(0.18175, 3.19980);
    add(0.50986, 0.94229);
    add(0.28022, 0.40290);
    add(0.02817, 0.20162);
    const T value = strength * phi.value * inverse_r;
    const T slope = (strength * phi.slope - value) * inverse_r;
    return {value, slope, (strength * phi.curvature - T(2) * slope) * inverse_r};
  }

  POLMD_INLINE Radial<T> operator()(const T& r, const T& inverse_r, const T& inner) const {
    const Screened whole = screened(r, inverse_r);
    const T d = greater(r - inner, T(0));
    return {whole.value + constant + power<3>(d) * (cubic + quartic * d),
            whole.slope + d * d * (T(3) * cubic + T(4) * quartic * d)};
  }
};

/// For two atomic numbers. The constants are those with which SNAP models are fitted.
template <class Real>
ZblPair<Real> zbl_pair(int first, int second, double inner, double outer) {
  const ZblPair<double> bare{14.399645 * units::electronvolt * first * second,
                             (std::pow(first, 0.23) + std::pow(second, 0.23)) / 0.46850, 0, 0, 0};
  const auto [value, slope, curvature] = bare.screened(outer, 1 / outer);
  const double width = outer - inner;
  return {static_cast<Real>(bare.strength), static_cast<Real>(bare.inverse_screening),
          static_cast<Real>(width * (slope / 2 - width * curvature / 12) - value),
          static_cast<Real>((width * curvature - 3 * slope) / (3 * power<2>(width))),
          static_cast<Real>((2 * slope - width * curvature) / (4 * power<3>(width)))};
}

}  // namespace polmd
