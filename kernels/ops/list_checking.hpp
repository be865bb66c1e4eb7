// Decides when a neighbour list is out of date.
#pragma once

#include <cmath>
#include <type_traits>

#include "ops/site_positions.hpp"
#include "ops/status.hpp"
#include "physics/scalar.hpp"

namespace polmd {

/// A list is a pure function of its reference positions and lattice.
struct ListReference {
  Vec3d* positions;
  Lattice* lattice;
};

struct ListFlags {
  int outdated;  ///< the reference must become the present
  int unbuilt;   ///< the rows do not match the reference, or the sites their unit
};

/// What fixed-point coordinates allow for between two atoms of a cluster, Å.
inline constexpr double longest_cluster = 30;

/// A list holds the pairs within cutoff + buffer, so it is complete until a site has moved half the
/// buffer, less what a strain of the cell has used up.
template <class Real>
struct CheckList {
  static constexpr const char* stage = "list check";
  int count;
  SitePositions sites;
  ListReference reference;
  double cutoff, buffer;
  ListFlags* flags;
  Real* unit;
  Status* status;

  struct Sum {
    float moved = 0, extent = 0;  // the largest, squared, Å²

    POLMD_INLINE void merge(const Sum& other) {
      moved = greater(moved, other.moved);
      extent = greater(extent, other.extent);
    }
  };

  POLMD_INLINE Sum operator()(int atom) const {
    const Vec3d now = sites[atom];
    if (!(dot(now, now) < 1e16)) {
      status->raise(Fault::not_finite, atom);
      return {INFINITY, INFINITY};
    }
    const Vec3d moved = now - strained(reference.positions[atom]);
    const Vec3d extent = now - sites.positions[0];
    if (std::is_same_v<Real, float> && !std::isfinite(cutoff) &&
        dot(extent, extent) > widest_system * widest_system) {
      status->raise(Fault::too_far_apart, atom);
    }
    return {static_cast<float>(dot(moved, moved)), static_cast<float>(dot(extent, extent))};
  }

  POLMD_INLINE void finish(const Sum& sum) const {
    if (!std::isfinite(sum.extent)) {
      flags->unbuilt = 0;
      return;
    }
    double strain = 0;  // its Frobenius norm bounds the shrinking of any distance
    POLMD_UNROLL
    for (int axis = 0; axis < 3; ++axis) {
      Vec3d direction{};
      direction[axis] = 1;
      const Vec3d change = strained(direction) - direction;
      strain += dot(change, change);
    }
    if (std::isfinite(cutoff) &&
        2 * std::sqrt(sum.moved) + std::sqrt(strain) * (cutoff + buffer) > buffer) {
      flags->outdated = 1;
    }

    // No neighbour is further than this from the first atom of the cluster that lists it.
    const double reach =
        lesser(cutoff + 4 * buffer + longest_cluster,
               sites.lattice->periodic() ? INFINITY : 2.0 * std::sqrt(sum.extent) + 1);
    const Real needed =
        std::is_same_v<Real, float> ? std::ldexp(Real(1), std::ilogb(reach) - 30) : 1;
    if (flags->outdated != 0 || needed != *unit) flags->unbuilt = 1;
    *unit = needed;
  }

 private:
  static constexpr double widest_system = 3e4;  // Å, at which the unit is 3e-5 Å

  /// Where a point of the reference goes if it keeps its fractions of the cell.
  POLMD_INLINE Vec3d strained(const Vec3d& r) const {
    const Lattice& then = *reference.lattice;
    return r + (then.reciprocal * r) * Mat3d{sites.lattice->vectors.x - then.vectors.x,
                                             sites.lattice->vectors.y - then.vectors.y,
                                             sites.lattice->vectors.z - then.vectors.z};
  }
};

}  // namespace polmd
