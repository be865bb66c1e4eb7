// The coordinates in which bonded energies are written, in Å and radians. Each is constructed from
// a term's atoms, has a `value`, and turns ∂E/∂value into ∂E/∂atoms with `pull_back`.
#pragma once

#include <cmath>
#include <numbers>
#include <utility>

#include "physics/bonded_vectors.hpp"
#include "physics/dual.hpp"

namespace polmd {

inline constexpr double right_angle = std::numbers::pi / 2;

POLMD_INLINE double at_least(double floor, double x) {
  return x < floor ? floor : x;
}

template <int A, int B>
class Distance {
 public:
  template <class Atoms>
  POLMD_INLINE explicit Distance(const Atoms& r) {
    const Vec3d arm = Arm<A, B>::at(r);
    const double inverse = inverse_root_or_zero(dot(arm, arm));
    length_ = dot(arm, arm) * inverse;
    direction_ = inverse * arm;
  }

  POLMD_INLINE double value() const { return length_; }

  template <class Atoms>
  POLMD_INLINE void pull_back(double slope, const Atoms& r, Atoms& gradient) const {
    Arm<A, B>::pull_back(slope * direction_, r, gradient);
  }

 private:
  double length_;
  Vec3d direction_;
};

/// The angle between two vectors. It comes from its cotangent, and so stays accurate near 0 and π,
/// where its gradient has no direction and is zero.
template <class U, class V>
class AngleBetween {
 public:
  template <class Atoms>
  POLMD_INLINE explicit AngleBetween(const Atoms& r) {
    constexpr double rounding_noise = 1e-20;  // Å⁴
    const Vec3d u = U::at(r);
    const Vec3d v = V::at(r);
    const Vec3d normal = cross(u, v);
    const double inverse = inverse_root_or_zero(at_least(rounding_noise, dot(normal, normal)));
    const Vec3d axis = inverse * inverse_or_zero(dot(u, u) * dot(v, v)) * normal;
    along_u_ = dot(v, v) * cross(u, axis);
    along_v_ = dot(u, u) * cross(axis, v);
    angle_ = right_angle - std::atan(dot(u, v) * inverse);
  }

  POLMD_INLINE double value() const { return angle_; }

  template <class Atoms>
  POLMD_INLINE void pull_back(double slope, const Atoms& r, Atoms& gradient) const {
    U::pull_back(slope * along_u_, r, gradient);
    V::pull_back(slope * along_v_, r, gradient);
  }

 private:
  double angle_;
  Vec3d along_u_, along_v_;
};

template <int A, int Vertex, int C>
using Angle = AngleBetween<Arm<Vertex, A>, Arm<Vertex, C>>;

/// The angle after its vertex has been projected onto the plane of A, C and D.
template <int A, int Vertex, int C, int D>
using InPlaneAngle = AngleBetween<Projection<Arm<Vertex, A>, Plane<D, A, C>>,
                                  Projection<Arm<Vertex, C>, Plane<D, A, C>>>;

/// The turn about q from p to s, with the IUPAC sign. Its value is a phase: a Fourier series needs
/// no trigonometric function.
template <class P, class Q, class S>
class Twist {
 public:
  /// The squares of the two normals are raised to the floor, in Å⁴.
  template <class Atoms>
  POLMD_INLINE explicit Twist(const Atoms& r, double floor = 0) {
    const Vec3d q = Q::at(r);
    const Vec3d axis = inverse_root_or_zero(dot(q, q)) * q;
    const Vec3d t = Normal<P, Q>::at(r);
    const Vec3d u = Normal<Q, S>::at(r);
    const double t2 = at_least(floor, dot(t, t));
    const double u2 = at_least(floor, dot(u, u));
    const double scale = inverse_root_or_zero(t2 * u2);
    phase_ = {scale * dot(t, u), scale * dot(axis, cross(t, u))};
    along_t_ = scale * scale * u2 * cross(t, axis);
    along_u_ = scale * scale * t2 * cross(axis, u);
  }

  POLMD_INLINE Phase<double> value() const { return phase_; }

  template <class Atoms>
  POLMD_INLINE void pull_back(double slope, const Atoms& r, Atoms& gradient) const {
    Normal<P, Q>::pull_back(slope * along_t_, r, gradient);
    Normal<Q, S>::pull_back(slope * along_u_, r, gradient);
  }

 private:
  Phase<double> phase_;
  Vec3d along_t_, along_u_;
};

template <int A, int B, int C, int D>
using ChainTwist = Twist<Arm<A, B>, Arm<B, C>, Arm<C, D>>;

/// The phase of a dihedral. Within about 0.3° of a straight angle, where the dihedral loses its
/// meaning, the phase shrinks to zero and the forces stay finite.
template <int A, int B, int C, int D>
struct Dihedral : ChainTwist<A, B, C, D> {
  template <class Atoms>
  POLMD_INLINE explicit Dihedral(const Atoms& r) : ChainTwist<A, B, C, D>(r, 1e-4) {}
};

/// A dihedral as a number in [−π, π].
template <int A, int B, int C, int D>
class DihedralAngle {
 public:
  template <class Atoms>
  POLMD_INLINE explicit DihedralAngle(const Atoms& r) : twist_(r) {}

  POLMD_INLINE double value() const {
    return std::atan2(twist_.value().sine, twist_.value().cosine);
  }

  template <class Atoms>
  POLMD_INLINE void pull_back(double slope, const Atoms& r, Atoms& gradient) const {
    twist_.pull_back(slope, r, gradient);
  }

 private:
  ChainTwist<A, B, C, D> twist_;
};

/// −1 if the arms from the centre to A, B and C are left-handed, else 1.
template <int Centre, int A, int B, int C>
class Handedness {
 public:
  template <class Atoms>
  POLMD_INLINE explicit Handedness(const Atoms& r)
      : volume_(dot(Arm<Centre, A>::at(r), Plane<Centre, B, C>::at(r))) {}

  POLMD_INLINE double value() const { return volume_ < 0 ? -1 : 1; }

  template <class Atoms>
  POLMD_INLINE void pull_back(double /*slope*/, const Atoms& /*r*/, Atoms& /*gradient*/) const {}

 private:
  double volume_;
};

/// The coordinates of a formula, in the order in which its `energy` takes them.
template <class... Coordinates>
class Internal {
 public:
  /// Returns the energy and adds its Cartesian gradient, by the chain rule.
  template <class Formula, class Atoms>
  POLMD_INLINE static double differentiate(const Formula& formula, const Atoms& r,
                                           Atoms& gradient) {
    return chain(formula, r, gradient, std::make_integer_sequence<int, size>{}, Coordinates(r)...);
  }

 private:
  static constexpr int size = sizeof...(Coordinates);

  template <class Formula, class Atoms, int... Index>
  POLMD_INLINE static double chain(const Formula& formula, const Atoms& r, Atoms& gradient,
                                   std::integer_sequence<int, Index...> /*indices*/,
                                   const Coordinates&... coordinates) {
    const Dual<size> energy = formula.energy(variable<size, Index>(coordinates.value())...);
    (coordinates.pull_back(energy.slopes[Index], r, gradient), ...);
    return energy.value;
  }
};

}  // namespace polmd
