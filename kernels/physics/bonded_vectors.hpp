// The vectors from which internal coordinates are built. Each is a function of a term's atoms:
// `at` gives its value, and `pull_back` turns ∂E/∂vector into ∂E/∂atoms, which it adds up.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>

#include "physics/vector.hpp"

namespace polmd {

/// One vector for each atom of a term: its position, or its gradient.
template <std::size_t Count>
using PerAtom = std::array<Vec3d, Count>;

/// 1/x and 1/√x, but 0 at 0: a degenerate geometry has no direction, and exerts no force.
POLMD_INLINE double inverse_or_zero(double x) {
  return x > 0 ? 1 / x : 0;
}

POLMD_INLINE double inverse_root_or_zero(double x) {
#ifdef __CUDA_ARCH__
  return x > 0 ? rsqrt(x) : 0;
#else
  return inverse_or_zero(std::sqrt(x));
#endif
}

/// From one atom to another.
template <int From, int To>
struct Arm {
  template <class Atoms>
  POLMD_INLINE static Vec3d at(const Atoms& r) {
    return r[To] - r[From];
  }

  template <class Atoms>
  POLMD_INLINE static void pull_back(const Vec3d& slope, const Atoms& /*r*/, Atoms& gradient) {
    gradient[To] += slope;
    gradient[From] -= slope;
  }
};

/// u × v
template <class U, class V>
struct Normal {
  template <class Atoms>
  POLMD_INLINE static Vec3d at(const Atoms& r) {
    return cross(U::at(r), V::at(r));
  }

  template <class Atoms>
  POLMD_INLINE static void pull_back(const Vec3d& slope, const Atoms& r, Atoms& gradient) {
    U::pull_back(cross(V::at(r), slope), r, gradient);
    V::pull_back(cross(slope, U::at(r)), r, gradient);
  }
};

/// The normal of the plane through three atoms.
template <int Corner, int A, int B>
using Plane = Normal<Arm<Corner, A>, Arm<Corner, B>>;

/// u − n (n·u)/n², the shadow of u on the plane whose normal is n.
template <class U, class N>
struct Projection {
  template <class Atoms>
  POLMD_INLINE static Vec3d at(const Atoms& r) {
    const Vec3d u = U::at(r);
    const Vec3d n = N::at(r);
    return u - along(n, u) * n;
  }

  template <class Atoms>
  POLMD_INLINE static void pull_back(const Vec3d& slope, const Atoms& r, Atoms& gradient) {
    const Vec3d u = U::at(r);
    const Vec3d n = N::at(r);
    const double height = along(n, u);
    const double lift = along(n, slope);
    U::pull_back(slope - lift * n, r, gradient);
    N::pull_back(lift * (2 * height * n - u) - height * slope, r, gradient);
  }

 private:
  POLMD_INLINE static double along(const Vec3d& n, const Vec3d& v) {
    return dot(n, v) * inverse_or_zero(dot(n, n));
  }
};

}  // namespace polmd
