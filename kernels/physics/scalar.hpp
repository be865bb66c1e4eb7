// Elementary functions that the formulas call on float, double and SIMD batches alike. A batch
// brings its own select, min, max, sqrt and exp.
#pragma once

#include <cmath>
#include <concepts>

#include "physics/portable.hpp"

namespace polmd {

/// float or double, for either or for a batch of either.
template <class T>
struct ElementOf {
  using Type = T;
};
template <class T>
  requires requires { typename T::value_type; }
struct ElementOf<T> {
  using Type = typename T::value_type;
};
template <class T>
using Element = typename ElementOf<T>::Type;

template <std::floating_point T>
POLMD_INLINE T select(bool condition, T if_true, T if_false) {
  return condition ? if_true : if_false;
}

template <class T>
POLMD_INLINE T lesser(const T& a, const T& b) {
#ifdef __CUDA_ARCH__
  return ::min(a, b);
#else
  using std::min;
  return min(a, b);
#endif
}

template <class T>
POLMD_INLINE T greater(const T& a, const T& b) {
#ifdef __CUDA_ARCH__
  return ::max(a, b);
#else
  using std::max;
  return max(a, b);
#endif
}

template <int exponent, class T>
POLMD_INLINE T power(const T& x) {
  if constexpr (exponent == 1) {
    return x;
  } else if constexpr (exponent % 2 == 0) {
    return power<exponent / 2>(x * x);
  } else {
    return x * power<exponent - 1>(x);
  }
}

/// c₀ + c₁x + c₂x² + …
template <class T, class... Higher>
POLMD_INLINE T polynomial(const T& x, double constant, Higher... higher) {
  const T first(static_cast<Element<T>>(constant));
  if constexpr (sizeof...(higher) == 0) {
    return first;
  } else {
    return first + x * polynomial(x, higher...);
  }
}

/// The same with an even number of terms, two at a time, which halves the chain of dependent steps.
template <class T, class... Higher>
POLMD_INLINE T long_polynomial(const T& x, double constant, double linear, Higher... higher) {
  if constexpr (sizeof...(higher) == 0) {
    return polynomial(x, constant, linear);
  } else {
    return polynomial(x, constant, linear) + (x * x) * long_polynomial(x, higher...);
  }
}

template <class T>
POLMD_INLINE T inverse(const T& x) {
  return T(1) / x;
}

template <class T>
POLMD_INLINE T inverse_sqrt(const T& x) {
  using std::sqrt;
  return T(1) / sqrt(x);
}

/// exp(−x), for x ≥ 0.
template <class T>
POLMD_INLINE T decay(const T& x) {
  using std::exp;
  return exp(-x);
}

#ifdef __CUDA_ARCH__
// One hardware instruction each, good to 2 units in the last place.
template <>
POLMD_INLINE float inverse(const float& x) {
  return __fdividef(1, x);
}
template <>
POLMD_INLINE float inverse_sqrt(const float& x) {
  return rsqrtf(x);
}
template <>
POLMD_INLINE double inverse_sqrt(const double& x) {
  return rsqrt(x);
}
template <>
POLMD_INLINE float decay(const float& x) {
  return __expf(-x);
}
#endif

/// erfc(x) for x ≥ 0, given exp(−x²).
template <class T>
POLMD_INLINE T complementary_error(const T& x, const T& gaussian) {
  if constexpr (std::same_as<Element<T>, float>) {
    // A minimax fit: the relative error is under 5e-8 exp(x²/6).
    const T t = inverse(polynomial(x, 1, 0.3546875));
    return gaussian * t *
           polynomial(t, 1.975782730e-01, 2.306214478e-01, 3.267960775e-02, 5.893355422e-01,
                      -5.545539599e-01, 6.904761937e-01, -1.861370744e-01);
  } else {
    // A least-squares fit: the relative error is under 2e-15 exp(x²/6).
    const T t = inverse(polynomial(x, 1, 0.3125));
    return gaussian * t *
           long_polynomial(
               t, 0.1763107398197037, 0.17626566995238632, 0.16828923246712116, 0.14558740149784116,
               0.15392485963391886, -0.020299344625020626, 0.43273968956470593, -0.8457827053515958,
               1.6554494977036196, -2.343809733610143, 2.537301324487641, -2.0452782913683207,
               1.146120775446795, -0.41725475023003317, 0.08888741051696111, -0.00845177590558112);
  }
}

}  // namespace polmd
