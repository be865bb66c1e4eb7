#pragma once

#include <span>
#include <vector>

#include "physics/vector.hpp"

namespace polmd {

/// A growing set of distances between atoms, none of which the others all but fix. Redundant
/// constraints would be counted twice, and their ideal values need not fit each other.
///
/// It keeps the Cholesky factor L of the overlaps of the distances' gradients. A new diagonal
/// element of L is the part of a gradient that lies outside the span of the earlier ones.
class IndependentDistances {
 public:
  /// The positions must outlive the set.
  explicit IndependentDistances(std::span<const Vec3d> positions)
      : positions_(positions), first_use_(positions.size(), -1) {}

  /// Adds the distance if it is independent, and says whether it is.
  bool add(int a, int b);

 private:
  struct Row {
    int a, b;
    Vec3d direction;
    int begin;                   ///< the column before which L is zero
    std::vector<double> values;  ///< from there to the diagonal
  };

  std::span<const Vec3d> positions_;
  std::vector<int> first_use_;  ///< for each atom, a row; −1 for none
  std::vector<Row> rows_;
};

}  // namespace polmd
