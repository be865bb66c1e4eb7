#pragma once

#include "physics/portable.hpp"

namespace polmd {

/// A scalar, vector or matrix that is known at compile time to vanish. Passed to a general formula,
/// it leaves only the arithmetic of the special case.
struct Zero {
  // clang-format off
  friend POLMD_INLINE Zero operator-(Zero /*a*/) { return {}; }
  friend POLMD_INLINE Zero operator+(Zero /*a*/, Zero /*b*/) { return {}; }
  friend POLMD_INLINE Zero operator-(Zero /*a*/, Zero /*b*/) { return {}; }
  friend POLMD_INLINE Zero operator*(Zero /*a*/, Zero /*b*/) { return {}; }
  friend POLMD_INLINE Zero dot(Zero /*a*/, Zero /*b*/) { return {}; }

  template <class T> friend POLMD_INLINE T operator+(const T& a, Zero /*b*/) { return a; }
  template <class T> friend POLMD_INLINE T operator+(Zero /*a*/, const T& b) { return b; }
  template <class T> friend POLMD_INLINE T operator-(const T& a, Zero /*b*/) { return a; }
  template <class T> friend POLMD_INLINE T operator-(Zero /*a*/, const T& b) { return -b; }
  template <class T> friend POLMD_INLINE Zero operator*(const T& /*a*/, Zero /*b*/) { return {}; }
  template <class T> friend POLMD_INLINE Zero operator*(Zero /*a*/, const T& /*b*/) { return {}; }
  template <class T> friend POLMD_INLINE Zero dot(const T& /*a*/, Zero /*b*/) { return {}; }
  template <class T> friend POLMD_INLINE Zero dot(Zero /*a*/, const T& /*b*/) { return {}; }
  template <class T> friend POLMD_INLINE Zero symmetric_product(const T& /*a*/, Zero /*b*/) { return {}; }
  // clang-format on
};

}  // namespace polmd
