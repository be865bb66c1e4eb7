#pragma once

#include <array>

#include "physics/dual.hpp"

namespace polmd {

/// A function of two variables from its values and slopes on a grid, by cubic Hermite
/// interpolation along each. Outside the grid the edge cells go on.
struct BicubicMap {
  static constexpr int most_knots = 30;

  struct Axis {
    int count;
    std::array<double, most_knots> knots;  ///< ascending

    /// Counts instead of searching, so that no load waits for another.
    POLMD_INLINE int cell(double x) const {
      int below = 0;
      POLMD_UNROLL
      for (int knot = 1; knot < most_knots - 1; ++knot) {
        const bool passed = x >= knots[knot];
        below += passed && knot < count - 1 ? 1 : 0;
      }
      return below;
    }
  };

  struct Node {
    double value, along_x, along_y, along_both;
  };

  Axis x_axis, y_axis;
  std::array<std::array<Node, most_knots>, most_knots> nodes;  ///< by x, then y

  template <class T>
  POLMD_INLINE T operator()(const T& x, const T& y) const {
    const int i = x_axis.cell(x.value);
    const int j = y_axis.cell(y.value);
    const Hermite<T> in_x(x, x_axis.knots[i], x_axis.knots[i + 1]);
    const Hermite<T> in_y(y, y_axis.knots[j], y_axis.knots[j + 1]);
    const Node& a = nodes[i][j];
    const Node& b = nodes[i][j + 1];
    const Node& c = nodes[i + 1][j];
    const Node& d = nodes[i + 1][j + 1];
    return in_x(in_y(a.value, a.along_y, b.value, b.along_y),
                in_y(a.along_x, a.along_both, b.along_x, b.along_both),
                in_y(c.value, c.along_y, d.value, d.along_y),
                in_y(c.along_x, c.along_both, d.along_x, d.along_both));
  }

 private:
  /// At x, the cubic with given values and slopes at two knots.
  template <class T>
  class Hermite {
   public:
    POLMD_INLINE Hermite(const T& x, double low, double high) {
      const double width = high - low;
      const T t = (1 / width) * (x - low);
      rise_ = square(t) * (3 - 2 * t);
      leaving_ = width * t * square(1 - t);
      arriving_ = width * square(t) * (t - 1);
    }

    template <class V>
    POLMD_INLINE T operator()(const V& low, const V& low_slope, const V& high,
                              const V& high_slope) const {
      return low + (high - low) * rise_ + low_slope * leaving_ + high_slope * arriving_;
    }

   private:
    T rise_, leaving_, arriving_;
  };
};

}  // namespace polmd
