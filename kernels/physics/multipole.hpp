#pragma once

#include <cstdint>

#include "physics/vector.hpp"

namespace polmd {

/// A point multipole, the operator q + d·∇ + Q:∇∇. In e, e Å and e Å².
template <class T>
struct Multipole {
  T charge;
  Vec3<T> dipole;
  Symmetric<T> quadrupole;  ///< a third of the traceless (Buckingham) moment
};

/// A source that has no direction: a partial charge, or a coefficient of dispersion.
template <class T>
struct PointSource {
  T charge;
};

template <class To, class From>
POLMD_INLINE Multipole<To> convert(const Multipole<From>& multipole) {
  return {static_cast<To>(multipole.charge), convert<To>(multipole.dipole),
          convert<To>(multipole.quadrupole)};
}

/// A multipole under a linear map of its coordinates.
template <class T>
POLMD_INLINE Multipole<T> transform(const Mat3<T>& map, const Multipole<T>& multipole) {
  return {multipole.charge, map * multipole.dipole, transform(map, multipole.quadrupole)};
}

enum class FrameKind : std::uint8_t { none, z_only, z_then_x, bisector, z_bisector, three_fold };

/// The atoms that orient a multipole; −1 for those it lacks.
struct LocalFrame {
  FrameKind kind = FrameKind::none;
  int z = -1, x = -1, y = -1;
};

}  // namespace polmd
