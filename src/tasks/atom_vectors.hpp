// Arithmetic on one vector per atom, taken as a point in 3N dimensions.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

#include "physics/vector.hpp"

namespace polmd {

using AtomVectors = std::vector<Vec3d>;

inline double dot(const AtomVectors& a, const AtomVectors& b) {
  double sum = 0;
  for (std::size_t i = 0; i < a.size(); ++i) sum += dot(a[i], b[i]);
  return sum;
}

inline double norm(const AtomVectors& a) {
  return std::sqrt(dot(a, a));
}

/// The root mean square of the atoms' lengths.
inline double rms(const AtomVectors& a) {
  return norm(a) / std::sqrt(a.size());
}

/// The greatest of the atoms' lengths.
inline double longest(const AtomVectors& a) {
  double square = 0;
  for (const Vec3d& vector : a) square = std::max(square, dot(vector, vector));
  return std::sqrt(square);
}

/// a + factor b
inline AtomVectors add_scaled(AtomVectors a, double factor, const AtomVectors& b) {
  for (std::size_t i = 0; i < a.size(); ++i) a[i] += factor * b[i];
  return a;
}

}  // namespace polmd
