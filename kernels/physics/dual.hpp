// Numbers that carry their own derivatives.
#pragma once

#include <array>
#include <cmath>
#include <numbers>

#include "physics/portable.hpp"

namespace polmd {

/// A value with its slopes along `Size` variables.
template <int Size>
struct Dual {
  double value;
  std::array<double, Size> slopes;

  /// f(this), given f and f′ at this value.
  POLMD_INLINE Dual chain(double f, double derivative) const {
    Dual result{f, slopes};
    POLMD_UNROLL
    for (int i = 0; i < Size; ++i) result.slopes[i] *= derivative;
    return result;
  }

  friend POLMD_INLINE Dual operator+(Dual a, const Dual& b) {
    a.value += b.value;
    POLMD_UNROLL
    for (int i = 0; i < Size; ++i) a.slopes[i] += b.slopes[i];
    return a;
  }
  friend POLMD_INLINE Dual operator*(const Dual& a, const Dual& b) {
    Dual product = a.chain(a.value * b.value, b.value);
    POLMD_UNROLL
    for (int i = 0; i < Size; ++i) product.slopes[i] += a.value * b.slopes[i];
    return product;
  }
  friend POLMD_INLINE Dual operator+(double s, const Dual& a) { return {s + a.value, a.slopes}; }
  friend POLMD_INLINE Dual operator*(double s, const Dual& a) { return a.chain(s * a.value, s); }
  friend POLMD_INLINE Dual operator-(const Dual& a) { return -1.0 * a; }
  friend POLMD_INLINE Dual operator-(const Dual& a, const Dual& b) { return a + -b; }
  friend POLMD_INLINE Dual operator-(const Dual& a, double s) { return -s + a; }
  friend POLMD_INLINE Dual operator-(double s, const Dual& a) { return s + -a; }

  friend POLMD_INLINE Dual square(const Dual& a) { return a.chain(a.value * a.value, 2 * a.value); }
  friend POLMD_INLINE Dual abs(const Dual& a) { return std::copysign(1.0, a.value) * a; }
  friend POLMD_INLINE Dual exp(const Dual& a) {
    const double power = std::exp(a.value);
    return a.chain(power, power);
  }
  friend POLMD_INLINE Dual cos(const Dual& a) {
#ifdef __CUDA_ARCH__
    // CUDA's cos and sin need a stack frame to reduce huge arguments; these do not.
    const double half_turns = std::numbers::inv_pi * a.value;
    return a.chain(cospi(half_turns), -sinpi(half_turns));
#else
    return a.chain(std::cos(a.value), -std::sin(a.value));
#endif
  }
};

/// An angle φ as the complex number cos φ + i sin φ, whose powers are its multiples.
template <class T>
struct Phase {
  T cosine, sine;

  friend POLMD_INLINE Phase operator*(const Phase& a, const Phase& b) {
    return {a.cosine * b.cosine - a.sine * b.sine, a.sine * b.cosine + a.cosine * b.sine};
  }
};

/// The variable number `Index` of `Size`.
template <int Size, int Index>
POLMD_INLINE Dual<Size> variable(double value) {
  Dual<Size> result{value, {}};
  result.slopes[Index] = 1;
  return result;
}

/// The same for an angle that is known by its phase.
template <int Size, int Index>
POLMD_INLINE Phase<Dual<Size>> variable(const Phase<double>& phase) {
  Phase<Dual<Size>> result{{phase.cosine, {}}, {phase.sine, {}}};
  result.cosine.slopes[Index] = -phase.sine;
  result.sine.slopes[Index] = phase.cosine;
  return result;
}

}  // namespace polmd
