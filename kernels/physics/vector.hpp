// Vectors and matrices in three dimensions, over a scalar, a SIMD batch or a dual number.
#pragma once

#include <cmath>
#include <type_traits>

#include "physics/portable.hpp"

namespace polmd {

template <class T>
struct Vec3 {
  T x, y, z;

  POLMD_INLINE T& operator[](int axis) { return axis == 0 ? x : axis == 1 ? y : z; }
  POLMD_INLINE const T& operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
  POLMD_INLINE Vec3& operator+=(const Vec3& other) { return *this = *this + other; }
  POLMD_INLINE Vec3& operator-=(const Vec3& other) { return *this = *this - other; }

  friend POLMD_INLINE Vec3 operator+(const Vec3& a, const Vec3& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
  }
  friend POLMD_INLINE Vec3 operator-(const Vec3& a, const Vec3& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
  }
  friend POLMD_INLINE Vec3 operator-(const Vec3& a) { return {-a.x, -a.y, -a.z}; }
  friend POLMD_INLINE Vec3 operator*(const T& s, const Vec3& a) {
    return {s * a.x, s * a.y, s * a.z};
  }
  friend POLMD_INLINE Vec3 operator/(const Vec3& a, const T& s) { return (T(1) / s) * a; }
  friend POLMD_INLINE bool operator==(const Vec3& a, const Vec3& b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
  }
};

using Vec3d = Vec3<double>;
using Vec3i = Vec3<int>;

template <class To, class From>
POLMD_INLINE Vec3<To> convert(const Vec3<From>& a) {
  return {static_cast<To>(a.x), static_cast<To>(a.y), static_cast<To>(a.z)};
}

template <class T>
POLMD_INLINE T dot(const Vec3<T>& a, const Vec3<T>& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

template <class T>
POLMD_INLINE Vec3<T> cross(const Vec3<T>& a, const Vec3<T>& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

template <class T>
POLMD_INLINE T norm(const Vec3<T>& a) {
  using std::sqrt;
  return sqrt(dot(a, a));
}

/// A matrix, by rows.
template <class T>
struct Mat3 {
  Vec3<T> x, y, z;

  POLMD_INLINE Vec3<T>& operator[](int row) { return row == 0 ? x : row == 1 ? y : z; }
  POLMD_INLINE const Vec3<T>& operator[](int row) const { return row == 0 ? x : row == 1 ? y : z; }

  friend POLMD_INLINE Vec3<T> operator*(const Mat3& m, const Vec3<T>& v) {
    return {dot(m.x, v), dot(m.y, v), dot(m.z, v)};
  }
  /// A row vector times the matrix: the combination of its rows.
  friend POLMD_INLINE Vec3<T> operator*(const Vec3<T>& v, const Mat3& m) {
    return v.x * m.x + v.y * m.y + v.z * m.z;
  }
  friend POLMD_INLINE Mat3 operator*(const Mat3& a, const Mat3& b) {
    return {a.x * b, a.y * b, a.z * b};
  }
};

using Mat3d = Mat3<double>;

template <class To, class From>
POLMD_INLINE Mat3<To> convert(const Mat3<From>& m) {
  return {convert<To>(m.x), convert<To>(m.y), convert<To>(m.z)};
}

template <class T>
POLMD_INLINE Mat3<T> transpose(const Mat3<T>& m) {
  return {{m.x.x, m.y.x, m.z.x}, {m.x.y, m.y.y, m.z.y}, {m.x.z, m.y.z, m.z.z}};
}

/// A symmetric matrix: a quadrupole, a field gradient or a virial.
template <class T>
struct Symmetric {
  T xx, yy, zz, xy, xz, yz;

  POLMD_INLINE Mat3<T> rows() const { return {{xx, xy, xz}, {xy, yy, yz}, {xz, yz, zz}}; }
  POLMD_INLINE T trace() const { return xx + yy + zz; }
  POLMD_INLINE Symmetric& operator+=(const Symmetric& other) { return *this = *this + other; }

  friend POLMD_INLINE Symmetric operator+(const Symmetric& a, const Symmetric& b) {
    return {a.xx + b.xx, a.yy + b.yy, a.zz + b.zz, a.xy + b.xy, a.xz + b.xz, a.yz + b.yz};
  }
  friend POLMD_INLINE Symmetric operator*(const T& s, const Symmetric& a) {
    return {s * a.xx, s * a.yy, s * a.zz, s * a.xy, s * a.xz, s * a.yz};
  }
  friend POLMD_INLINE Vec3<T> operator*(const Symmetric& a, const Vec3<T>& v) {
    return a.rows() * v;
  }
};

template <class To, class From>
POLMD_INLINE Symmetric<To> convert(const Symmetric<From>& a) {
  return {static_cast<To>(a.xx), static_cast<To>(a.yy), static_cast<To>(a.zz),
          static_cast<To>(a.xy), static_cast<To>(a.xz), static_cast<To>(a.yz)};
}

template <class T>
POLMD_INLINE Symmetric<T> diagonal(const T& value) {
  return {value, value, value, T(0), T(0), T(0)};
}

/// (M + Mᵀ)/2
template <class T>
POLMD_INLINE Symmetric<T> symmetric_part(const Mat3<T>& m) {
  const T half(0.5);
  return {
      m.x.x, m.y.y, m.z.z, half * (m.x.y + m.y.x), half * (m.x.z + m.z.x), half * (m.y.z + m.z.y)};
}

/// (a⊗b + b⊗a)/2
template <class T>
POLMD_INLINE Symmetric<T> symmetric_product(const Vec3<T>& a, const Vec3<T>& b) {
  return symmetric_part(Mat3<T>{a.x * b, a.y * b, a.z * b});
}

/// A:B, the sum of the products of all nine elements.
template <class T>
POLMD_INLINE T dot(const Symmetric<T>& a, const Symmetric<T>& b) {
  return a.xx * b.xx + a.yy * b.yy + a.zz * b.zz + T(2) * (a.xy * b.xy + a.xz * b.xz + a.yz * b.yz);
}

/// S⁻¹ v
template <class T>
POLMD_INLINE Vec3<T> solve(const Symmetric<T>& s, const Vec3<T>& v) {
  const Mat3<T> m = s.rows();
  const Mat3<T> adjugate{cross(m.y, m.z), cross(m.z, m.x), cross(m.x, m.y)};
  return adjugate * v / dot(m.x, adjugate.x);
}

/// M S Mᵀ
template <class T>
POLMD_INLINE Symmetric<T> transform(const Mat3<T>& m, const Symmetric<T>& s) {
  const Vec3<T> x = s * m.x;
  const Vec3<T> y = s * m.y;
  return {dot(m.x, x), dot(m.y, y), dot(m.z, s * m.z), dot(m.y, x), dot(m.z, x), dot(m.z, y)};
}

}  // namespace polmd
