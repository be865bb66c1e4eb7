// The particle mesh: where atoms lie on it, and how sources are spread onto it.
#pragma once

#include <cmath>
#include <cstdint>

#include "ops/multipole_sites.hpp"
#include "ops/status.hpp"
#include "ops/team.hpp"
#include "physics/splines.hpp"

namespace polmd {

/// The reciprocal vectors of the box that the grid spans: the cell or, if that is body-centred, the
/// box of a, b and 2c − a − b.
POLMD_INLINE Mat3d grid_reciprocal(const Lattice& lattice, bool body_centred) {
  const auto [a, b, c] = lattice.reciprocal;
  return body_centred ? Mat3d{a + 0.5 * c, b + 0.5 * c, 0.5 * c} : Mat3d{a, b, c};
}

template <class Real>
struct MeshGeometry {
  Mat3d vectors;       ///< of the lattice that the rest was computed for
  Mat3d reciprocal;    ///< of the box that the grid spans
  double volume;       ///< of the primitive cell, Å³
  Mat3<Real> to_grid;  ///< takes a displacement to grid coordinates
  int changed;         ///< by the last update
};

template <class Real>
struct UpdateGeometry {
  static constexpr const char* stage = "mesh set-up";
  static constexpr int count = 1;
  const Lattice* lattice;
  Vec3i size;
  bool body_centred;
  MeshGeometry<Real>* geometry;

  POLMD_INLINE void operator()(int /*item*/) const {
    const auto [a, b, c] = lattice->vectors;
    const Mat3d& before = geometry->vectors;
    geometry->changed = a == before.x && b == before.y && c == before.z ? 0 : 1;
    if (geometry->changed == 0) return;
    const Mat3d reciprocal = grid_reciprocal(*lattice, body_centred);
    const Mat3d to_grid{size.x * reciprocal.x, size.y * reciprocal.y, size.z * reciprocal.z};
    *geometry = {lattice->vectors, reciprocal, lattice->volume, convert<Real>(to_grid), 1};
  }
};

template <class Real>
struct alignas(16) MeshSite {
  static constexpr int bits = 10;  // no grid has more points along an axis

  Vec3<Real> fraction;
  int packed_origin;

  /// The first grid point that the site's splines reach.
  POLMD_INLINE int origin(int axis) const {
    return packed_origin >> bits * axis & ((1 << bits) - 1);
  }
};

/// Point (x, y, z) of the grid holds one value for each set, at ((x Y + y) Z + z) sets.
template <class RealType, int set_count, class OrderType>
struct MeshView {
  using Real = RealType;
  using Order = OrderType;
  static constexpr int sets = set_count;

  Vec3i size;
  Order order;
  const MeshGeometry<Real>* geometry;
  const MeshSite<Real>* sites;
  Real* grid;

  POLMD_INLINE Real* line(int x, int y) const {
    return grid + static_cast<std::int64_t>(x * size.y + y) * size.z * sets;
  }

  /// The grid point of a site's nth weight along an axis.
  POLMD_INLINE int point(const MeshSite<Real>& site, int axis, int n) const {
    const int unwrapped = site.origin(axis) + n;
    return unwrapped < size[axis] ? unwrapped : unwrapped - size[axis];
  }
};

/// The GPU spreads onto cubes of the grid, each with a row of the sites that reach it.
inline constexpr int brick_edge = 8;

struct alignas(8) BrickEntry {
  int slot;
  Vec3<std::int8_t> offset;  ///< of the site's first grid point from the brick's
};

/// Atomics on one cache line take turns, so the rows' lengths are this many words apart.
inline constexpr int brick_length_stride = 32;

POLMD_INLINE Vec3i brick_counts(const Vec3i& size) {
  const auto along = [](int points) { return (points + brick_edge - 1) / brick_edge; };
  return {along(size.x), along(size.y), along(size.z)};
}

template <class Real>
struct PlaceOnMesh {
  static constexpr const char* stage = "mesh set-up";
  int count;
  const Vec3d* positions;
  const int* atom_of_slot;  ///< null if the slots are in input order
  Vec3i size;
  int order;
  const Lattice* lattice;
  bool body_centred;
  MeshSite<Real>* sites;
  Rows<BrickEntry> bricks;  ///< filled on the GPU alone
  Status* status;

  POLMD_INLINE void operator()(int slot) const { sites[slot] = site(slot); }

  POLMD_INLINE MeshSite<Real> site(int slot) const {
    const Vec3d fraction = grid_reciprocal(*lattice, body_centred) *
                           positions[atom_of_slot == nullptr ? slot : atom_of_slot[slot]];
    MeshSite<Real> site{};
    POLMD_UNROLL
    for (int axis = 0; axis < 3; ++axis) {
      const double inside = fraction[axis] - std::floor(fraction[axis]);
      const double coordinate = inside < 1 ? inside * size[axis] : 0;
      const int below = lesser(static_cast<int>(coordinate), size[axis] - 1);
      site.fraction[axis] = static_cast<Real>(coordinate - below);
      site.packed_origin |= (below + 1 - order + size[axis]) % size[axis] << site.bits * axis;
    }
    return site;
  }
};

/// What a site spreads, in grid coordinates: a charge, a dipole or a multipole, and a dipole for a
/// second set.
template <class Real, class First, int spline_rank>
struct GridSource {
  static constexpr int rank = spline_rank;
  First mean;
  Vec3<Real> difference;
};

template <class Real>
POLMD_INLINE GridSource<Real, PointSource<Real>, 0> on_grid(const Mat3<Real>& /*to_grid*/,
                                                            const PointSource<Real>& source) {
  return {source, {}};
}

template <class Real, int sets>
POLMD_INLINE GridSource<Real, Vec3<Real>, 1> on_grid(const Mat3<Real>& to_grid,
                                                     const Dipoles<Real, sets>& dipoles) {
  return {to_grid * dipoles.mean(), to_grid * dipoles.difference()};
}

template <class Real, int sets>
POLMD_INLINE GridSource<Real, Multipole<Real>, 2> on_grid(const Mat3<Real>& to_grid,
                                                          const SiteSource<Real, sets>& source) {
  return {transform(to_grid, source.total()), to_grid * source.induced.difference()};
}

/// Overwrites the grid with the density of `PointSource`s, `Dipoles` or `SiteSource`s. Each back
/// end has its own way.
template <class Mesh, class Atom>
struct Spread {
  using Values = decltype(on_grid(Mat3<typename Mesh::Real>{}, Atom{}));
  static constexpr const char* stage = Values::rank == 0   ? "charge spread"
                                       : Values::rank == 1 ? "solver, spread"
                                                           : "multipole spread";
  int count;
  Mesh mesh;
  const Padded<Atom>* atoms;
  Rows<BrickEntry> bricks;

  POLMD_INLINE Values values(int slot) const {
    return on_grid(mesh.geometry->to_grid, static_cast<const Atom&>(atoms[slot]));
  }
};

}  // namespace polmd
