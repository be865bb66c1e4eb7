// Complex numbers over a scalar or a SIMD batch.
#pragma once

#include <cmath>
#include <concepts>
#include <numbers>

#include "physics/scalar.hpp"

namespace polmd {

/// A GPU thread loads both parts at once.
template <class T>
struct alignas(std::floating_point<T> ? 2 * sizeof(T) : sizeof(T)) Complex {
  T real, imaginary;

  POLMD_INLINE static Complex of(const T& real) { return {real, T(0)}; }

  POLMD_INLINE Complex conjugate() const { return {real, -imaginary}; }

  /// This plus a b, in the order that makes four fused operations.
  POLMD_INLINE Complex plus_product(const Complex& a, const Complex& b) const {
    return {real + a.real * b.real - a.imaginary * b.imaginary,
            imaginary + a.real * b.imaginary + a.imaginary * b.real};
  }

  POLMD_INLINE Complex& operator+=(const Complex& other) {
    return *this = {real + other.real, imaginary + other.imaginary};
  }
  friend POLMD_INLINE Complex operator*(const T& s, const Complex& a) {
    return {s * a.real, s * a.imaginary};
  }
  friend POLMD_INLINE Complex operator*(const Complex& a, const Complex& b) {
    return {a.real * b.real - a.imaginary * b.imaginary,
            a.real * b.imaginary + a.imaginary * b.real};
  }
  /// Re(a* b)
  friend POLMD_INLINE T dot(const Complex& a, const Complex& b) {
    return a.real * b.real + a.imaginary * b.imaginary;
  }
};

/// exp(iπx)
template <class T>
POLMD_INLINE Complex<T> half_turns(const T& x) {
#ifdef __CUDA_ARCH__
  Complex<T> result;
  if constexpr (std::same_as<T, float>) {
    sincospif(x, &result.imaginary, &result.real);
  } else {
    sincospi(x, &result.imaginary, &result.real);
  }
  return result;
#else
  using std::cos;
  using std::sin;
  const T angle = T(std::numbers::pi_v<Element<T> >) * x;
  return {cos(angle), sin(angle)};
#endif
}

}  // namespace polmd
