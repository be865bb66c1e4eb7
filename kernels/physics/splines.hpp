// The cardinal B-splines of smooth particle-mesh Ewald, J. Chem. Phys. 103, 8577 (1995).
#pragma once

#include <type_traits>

#include "physics/multipole.hpp"

namespace polmd {

/// The order of the splines. The common ones are types of their own, so that their loops unroll.
template <int order>
struct FixedOrder {
  static constexpr int capacity = order;
  static constexpr int value = order;
};
using UsualOrder = FixedOrder<5>;
using CubicOrder = FixedOrder<4>;  ///< common for charges and dispersion
struct AnyOrder {
  static constexpr int capacity = 12;
  int value;
};

/// A weight θ and its first `rank` derivatives by the atom's grid coordinate.
template <class T, int rank>
struct Spline {
  T derivatives[rank + 1];

  POLMD_INLINE T& operator[](int n) { return derivatives[n]; }
  POLMD_INLINE const T& operator[](int n) const { return derivatives[n]; }
};

/// An atom at grid coordinate u gives the points ⌊u⌋ − p + 1 … ⌊u⌋ the weights M_p(u − point).
template <class T, int rank, class Order>
struct Splines {
  Spline<T, rank> points[Order::capacity];

  /// The nth derivative of M_p is the nth difference of M_(p−n), so each derivative follows the
  /// recurrence in order for a while and takes differences from then on.
  POLMD_INLINE Splines(Order order, T fraction) {
    if constexpr (std::is_same_v<Order, AnyOrder>) {
      fill_any(order.value, fraction);
    } else {
      POLMD_UNROLL
      for (int n = 0; n <= rank; ++n) {
        points[0][n] = 1;
        POLMD_UNROLL
        for (int size = 2; size <= Order::value; ++size) {
          POLMD_UNROLL
          for (int k = size - 1; k >= 0; --k) lengthen(n, size, k, Order::value, fraction);
        }
      }
    }
  }

  POLMD_INLINE const Spline<T, rank>& operator[](int point) const { return points[point]; }

 private:
  /// The same loops, rolled up.
  POLMD_OUT_OF_LINE void fill_any(int order, T fraction) {
    for (int n = 0; n <= rank; ++n) {
      points[0][n] = n < order ? 1 : 0;
      for (int size = 2; size <= order; ++size) {
        for (int k = size - 1; k >= 0; --k) lengthen(n, size, k, order, fraction);
      }
    }
  }

  /// Point k of the nth derivative, as it grows to `size` points.
  POLMD_INLINE void lengthen(int n, int size, int k, int order, T fraction) {
    const T left = k > 0 ? points[k - 1][n] : 0;
    const T right = k < size - 1 ? points[k][n] : 0;
    const T rising = (fraction + T(size - 1 - k)) * left;
    const T falling = (T(k + 1) - fraction) * right;
    const T sum = k == 0 ? falling : k == size - 1 ? rising : rising + falling;
    points[k][n] = size > order - n ? left - right : T(1) / T(size - 1) * sum;
  }
};

// What a source in grid coordinates puts on one line of the grid along z, as coefficients of θ_z
// and its derivatives: the operator q + d·∇ + Q:∇∇ applied to θ_x θ_y θ_z.

template <class T>
POLMD_INLINE Spline<T, 0> along_line(const PointSource<T>& source, const Spline<T, 0>& x,
                                     const Spline<T, 0>& y) {
  return {{source.charge * x[0] * y[0]}};
}

template <class T, int rank>
POLMD_INLINE Spline<T, 1> along_line(const Vec3<T>& dipole, const Spline<T, rank>& x,
                                     const Spline<T, rank>& y) {
  return {{dipole.x * (x[1] * y[0]) + dipole.y * (x[0] * y[1]), dipole.z * (x[0] * y[0])}};
}

template <class T>
POLMD_INLINE Spline<T, 2> along_line(const Multipole<T>& multipole, const Spline<T, 2>& x,
                                     const Spline<T, 2>& y) {
  const Symmetric<T>& q = multipole.quadrupole;
  const Spline<T, 1> dipole = along_line(multipole.dipole, x, y);
  const T plain = x[0] * y[0];
  return {{multipole.charge * plain + dipole[0] + q.xx * x[2] * y[0] + q.yy * x[0] * y[2] +
               T(2) * q.xy * x[1] * y[1],
           dipole[1] + T(2) * (q.xz * (x[1] * y[0]) + q.yz * (x[0] * y[1])), q.zz * plain}};
}

/// The value at one point of such a line, or at a vector of points.
template <class T, int line_rank, class Weight, int rank>
POLMD_INLINE Weight at_point(const Spline<T, line_rank>& line, const Spline<Weight, rank>& z) {
  Weight value = line[0] * z[0];
  POLMD_UNROLL
  for (int n = 1; n <= line_rank; ++n) value += line[n] * z[n];
  return value;
}

}  // namespace polmd
