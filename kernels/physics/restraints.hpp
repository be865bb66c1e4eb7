// Restraints: flat-bottomed harmonic wells on internal coordinates, in kcal/mol, Å and radians.
#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>

#include "physics/internal_coordinates.hpp"
#include "physics/lattice.hpp"

namespace polmd {

/// k times the squared distance from an interval.
struct FlatWell {
  double k = 0, low = 0, high = 0;

  template <class T>
  POLMD_INLINE T energy(const T& x) const {
    return k * square(x - (x.value > high ? high : at_least(low, x.value)));
  }
};

/// The same for an angle and the arc that goes up from `low` to `high`.
struct CircularWell {
  FlatWell arc;

  template <class T>
  POLMD_INLINE T energy(const T& phi) const {
    constexpr double turn = 2 * std::numbers::pi;
    const double middle = (arc.low + arc.high) / 2;
    return arc.energy(phi - turn * std::rint((phi.value - middle) / turn));
  }
};

/// The shortest image at any distance. Restraints reach further than `Lattice::image` is good for,
/// which in a truncated octahedron is a quarter of the box.
POLMD_INLINE Vec3d shortest_image(const Lattice& lattice, const Vec3d& r) {
  const Vec3d near = lattice.image(r);
  const auto& [a, b, c] = lattice.vectors;
  const bool rectangular = dot(a, b) == 0 && dot(a, c) == 0 && dot(b, c) == 0;
  if (rectangular) return near;
  const auto within_half_width = [&](int axis) {
    return 4 * dot(near, near) * dot(lattice.reciprocal[axis], lattice.reciprocal[axis]) < 1;
  };
  if (within_half_width(0) && within_half_width(1) && within_half_width(2)) return near;
  Vec3d shortest = near;
  for (int cell = 0; cell < 27; ++cell) {
    const Vec3i shift{cell % 3 - 1, cell / 3 % 3 - 1, cell / 9 - 1};
    const Vec3d other = near + convert<double>(shift) * lattice.vectors;
    if (dot(other, other) < dot(shortest, shortest)) shortest = other;
  }
  return shortest;
}

/// The energy of a well on the length of a vector, and its gradient by that vector.
struct Pull {
  double energy;
  Vec3d slope;

  POLMD_INLINE static Pull on(const Vec3d& arm, const FlatWell& well) {
    PerAtom<2> slopes{};
    const double value =
        Internal<Distance<0, 1>>::differentiate(well, PerAtom<2>{Vec3d{}, arm}, slopes);
    return {value, slopes[1]};
  }
};

/// A restraint on one to four atoms.
struct Restraint {
  enum class Kind : std::uint8_t { tether = 1, distance, angle, torsion };

  Kind kind;  ///< its value counts the atoms
  std::array<int, 4> atoms;
  FlatWell well;
  bool imaged = false;  ///< of a distance
  /// A tether holds its atom to a point, or to a plane: `axes` is 1 along each that counts, else 0.
  Vec3d anchor{}, axes{};

  POLMD_INLINE int atom_count() const { return static_cast<int>(kind); }

  /// The part of a vector that a tether acts on.
  POLMD_INLINE Vec3d held_part(const Vec3d& v) const {
    return {axes.x * v.x, axes.y * v.y, axes.z * v.z};
  }

  /// Returns the energy and adds its gradient. It moves the atoms to the images that it acts on.
  POLMD_INLINE double differentiate(const Lattice& lattice, PerAtom<4>& r,
                                    PerAtom<4>& gradient) const {
    if (kind == Kind::tether) {
      const Vec3d offset = held_part(r[0] - anchor);
      const Vec3d shortest = shortest_image(lattice, offset);
      r[0] += shortest - offset;
      const Pull pull = Pull::on(held_part(shortest), well);
      gradient[0] += pull.slope;
      return pull.energy;
    }
    if (kind == Kind::distance) {
      if (imaged) r[1] = r[0] + shortest_image(lattice, r[1] - r[0]);
      return Internal<Distance<0, 1>>::differentiate(well, r, gradient);
    }
    if (kind == Kind::angle) return Internal<Angle<0, 1, 2>>::differentiate(well, r, gradient);
    return Internal<DihedralAngle<0, 1, 2, 3>>::differentiate(CircularWell{well}, r, gradient);
  }
};

/// An atom of one of the two groups of a restraint between centres of mass. The vector between the
/// centres is the sum of `moment` over all of them, plus the vector between the groups' first
/// atoms.
struct GroupMember {
  int atom;
  int first;      ///< the first atom of its group
  bool imaged;    ///< whether that lies in another molecule
  double weight;  ///< its part of the group's mass, negative in the first group

  POLMD_INLINE Vec3d moment(const Lattice& lattice, const Vec3d* positions) const {
    const Vec3d arm = positions[atom] - positions[first];
    return weight * (imaged ? shortest_image(lattice, arm) : arm);
  }
};

/// The first atoms of two groups.
struct GroupPair {
  int from, to;
  bool imaged;  ///< whether they lie in different molecules

  /// The vector between the centres, given the sum of the members' moments.
  POLMD_INLINE Vec3d separation(const Lattice& lattice, const Vec3d* positions,
                                const Vec3d& moments) const {
    const Vec3d arm = positions[to] - positions[from] + moments;
    return imaged ? shortest_image(lattice, arm) : arm;
  }
};

}  // namespace polmd
