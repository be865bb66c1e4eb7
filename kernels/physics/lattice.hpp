#pragma once

#include <cmath>

#include "physics/vector.hpp"

namespace polmd {

/// The translations under which a system repeats. All zero for a system without a cell.
struct Lattice {
  Mat3d vectors{};     ///< rows a, b, c of the primitive cell, Å
  Mat3d reciprocal{};  ///< rows a*, b*, c* without 2π, so that fractions are `reciprocal * r`
  double volume = 0;   ///< Å³

  POLMD_INLINE static Lattice from_vectors(const Mat3d& vectors) {
    const auto& [a, b, c] = vectors;
    const double volume = dot(a, cross(b, c));
    return {vectors, {cross(b, c) / volume, cross(c, a) / volume, cross(a, b) / volume}, volume};
  }

  POLMD_INLINE bool periodic() const { return volume > 0; }

  /// The distance between the two faces that the other two axes span, Å.
  POLMD_INLINE double width(int axis) const { return 1 / norm(reciprocal[axis]); }

  /// The whole numbers of cells nearest to a displacement.
  POLMD_INLINE Vec3d nearest_cell(const Vec3d& r) const {
    const Vec3d fraction = reciprocal * r;
    return {std::rint(fraction.x), std::rint(fraction.y), std::rint(fraction.z)};
  }

  /// The lattice point in whose cell a position lies. A body-centred cell is the space nearest to
  /// its point.
  POLMD_INLINE Vec3d home(const Vec3d& r, bool body_centred) const {
    const Vec3d guess = nearest_cell(r) * vectors;
    Vec3d nearest = guess;
    for (int step = 0; body_centred && step < 27; ++step) {
      const Vec3i cells{step % 3 - 1, step / 3 % 3 - 1, step / 9 - 1};
      const Vec3d point = guess + convert<double>(cells) * vectors;
      if (dot(r - point, r - point) < dot(r - nearest, r - nearest)) nearest = point;
    }
    return nearest;
  }

  /// The image with fractions in [−½, ½]: the shortest, for distances under half the least width.
  POLMD_INLINE Vec3d image(const Vec3d& r) const { return r - nearest_cell(r) * vectors; }
};

}  // namespace polmd
