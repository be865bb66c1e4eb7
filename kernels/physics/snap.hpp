// What one neighbour means to SNAP, J. Comput. Phys. 285, 316 (2015).
//
// A neighbour is a point (a, b) of the 3-sphere, with a Wigner matrix for each level n = 2j. Row p
// of level n is held as the coefficients of the polynomial Aⁿ⁻ᵖ Bᵖ in x, where A = a + b x and
// B = −b* + a* x. Entry q is then the usual one over √((n − q)! q!/((n − p)! p!)). The tables of
// couplings take in that factor, so a recurrence has no coefficients at all.
#pragma once

#include <numbers>
#include <type_traits>

#include "physics/complex.hpp"
#include "physics/vector.hpp"

namespace polmd {

/// The largest twojmax.
inline constexpr int highest_snap_level = 14;

/// Where a row begins, when the matrices stand one after the other.
POLMD_INLINE constexpr int wigner_row(int level, int p = 0) {
  return level * (level + 1) * (2 * level + 1) / 6 + p * (level + 1);
}

/// How distances become angles and weights.
template <class Real>
struct SphereMapping {
  Real inner;        ///< rmin0, Å
  Real angle_range;  ///< rfac0, in units of π
  Real fading;       ///< ½, or 0 without the switching function
};

template <class T>
class SnapNeighbor {
 public:
  /// `r` leads to the neighbour, and `inverse_range` is 1/(cutoff − rmin0).
  POLMD_INLINE SnapNeighbor(const Vec3<T>& r, const T& inverse_range, const T& element_weight,
                            const SphereMapping<Element<T>>& mapping) {
    const T squared = dot(r, r);
    const T inverse_distance = inverse_sqrt(squared);
    const T t = (squared * inverse_distance - T(mapping.inner)) * inverse_range;
    const T turn_rate = T(std::numbers::pi_v<Element<T>>) * inverse_range;
    const Complex<T> fade = half_turns(greater(t, T(0)));
    weight_ = element_weight * (T(1) + T(mapping.fading) * (fade.real - T(1)));
    weight_slope_ = element_weight * T(-mapping.fading) * turn_rate * fade.imaginary;

    const Complex<T> angle = half_turns(T(mapping.angle_range) * t);
    direction_ = inverse_distance * r;
    sine_ = angle.imaginary;
    sine_by_distance_ = sine_ * inverse_distance;
    angle_slope_ = T(mapping.angle_range) * turn_rate;
    a_ = {angle.real, -sine_ * direction_.z};
    b_ = {sine_ * direction_.y, -sine_ * direction_.x};
  }

  /// Adds the neighbour to row p of the density, in the levels from 2p to `top`.
  template <class Matrices>
  POLMD_INLINE void add_row(int p, int top, const Matrices& density) const {
    Row row;
    row[0] = Complex<T>::of(weight_);
    climb<0>(p, top, row, [&](auto level) {
      constexpr int n = decltype(level)::value;
      if (n < 2 * p) return;
      POLMD_UNROLL_ON_GPU
      for (int q = 0; q <= n; ++q) density[wigner_row(n, p) + q] += row[q];
    });
  }

  /// ∂E/∂r, given the adjoint Y = ∂E/∂density, arXiv:2011.12875. With F = Re Σ Y* D this is the
  /// gradient of weight × F. The rows of the level below give ∂F/∂a and ∂F/∂b, the derivatives by
  /// a* and b* are their conjugates, and Euler's theorem gives each level of F itself.
  template <class Matrices>
  POLMD_INLINE Vec3<T> gradient(int top, const Matrices& adjoint) const {
    T value = adjoint[0].real;
    Complex<T> by_a = Complex<T>::of(T(0));
    Complex<T> by_b = by_a;
    for (int p = 0; p < top; ++p) {
      Row row;
      row[0] = Complex<T>::of(T(2));
      climb<0>(p, top - 1, row, [&](auto level_below) {
        constexpr int n = decltype(level_below)::value + 1;
        if (n <= p) return;
        Complex<T> with_a = Complex<T>::of(T(0));
        Complex<T> with_b = with_a;
        POLMD_UNROLL_ON_GPU
        for (int q = 0; q < n; ++q) {
          with_a = with_a.plus_product(adjoint[wigner_row(n, p) + q].conjugate(), row[q]);
          with_b = with_b.plus_product(adjoint[wigner_row(n, p) + q + 1].conjugate(), row[q]);
        }
        const T exponent(static_cast<Element<T>>(n - p));
        by_a += exponent * with_a;
        by_b += exponent * with_b;
        value += exponent * T(Element<T>(1) / n) * (a_ * with_a).plus_product(b_, with_b).real;
      });
    }
    // The point is (cos θ, sin θ × direction).
    const Vec3<T> by_vector{by_b.imaginary, by_b.real, by_a.imaginary};
    const T outward = dot(by_vector, direction_);
    const T radial =
        angle_slope_ * (a_.real * outward - sine_ * by_a.real) - sine_by_distance_ * outward;
    return (weight_ * sine_by_distance_) * by_vector +
           (weight_ * radial + weight_slope_ * value) * direction_;
  }

 private:
  using Row = Complex<T>[highest_snap_level + 1];

  /// Visits level n, then takes the row on to level `top`: p times by B, and from there on by A.
  /// The levels are unrolled, so that the row stays in registers.
  template <int n, class Visit>
  POLMD_INLINE void climb(int p, int top, Row& row, const Visit& visit) const {
    visit(std::integral_constant<int, n>{});
    if constexpr (n < highest_snap_level) {
      if (n == top) return;
      const Complex<T> constant = n < p ? Complex<T>{-b_.real, b_.imaginary} : a_;
      const Complex<T> linear = n < p ? a_.conjugate() : b_;
      row[n + 1] = linear * row[n];
      POLMD_UNROLL_ON_GPU
      for (int q = n; q > 0; --q) row[q] = (constant * row[q]).plus_product(linear, row[q - 1]);
      row[0] = constant * row[0];
      climb<n + 1>(p, top, row, visit);
    }
  }

  Complex<T> a_, b_;
  Vec3<T> direction_;
  T weight_, weight_slope_;  // of the element, times the switching function
  T sine_, sine_by_distance_, angle_slope_;
};

}  // namespace polmd
