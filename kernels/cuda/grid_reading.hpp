// Reads the potential on the mesh on the GPU.
#pragma once

#include "cuda/warp.hpp"
#include "ops/mesh_gather.hpp"

namespace polmd {

/// The values of all sets at one grid point.
template <class Real, int sets>
struct alignas(sets * sizeof(Real)) GridPoint {
  Real values[sets];

  friend POLMD_INLINE GridPoint operator*(Real factor, GridPoint point) {
    POLMD_UNROLL
    for (Real& value : point.values) value *= factor;
    return point;
  }
  POLMD_INLINE GridPoint& operator+=(const GridPoint& other) {
    POLMD_UNROLL
    for (int set = 0; set < sets; ++set) values[set] += other.values[set];
    return *this;
  }
};

/// Each lane reads the points of one z, so that a team reads consecutive addresses.
template <class Mesh, int rank, int lanes>
__device__ __forceinline__ void read_grid(const Mesh& mesh,
                                          const MeshSite<typename Mesh::Real> site,
                                          const WarpTeam<lanes>& team,
                                          SitePotentials<Mesh, rank>& potentials) {
  using Real = typename Mesh::Real;
  using Point = GridPoint<Real, Mesh::sets>;
  using Weights = Splines<Real, rank, typename Mesh::Order>;
  const Weights x(mesh.order, site.fraction.x);
  const Weights y(mesh.order, site.fraction.y);
  const Weights z(mesh.order, site.fraction.z);
  const Point* grid = reinterpret_cast<const Point*>(mesh.grid);
  for (int k = team.lane; k < mesh.order.value; k += lanes) {
    const int point = mesh.point(site, 2, k);
    const LinePotential<Point, rank> line(mesh.order, x, y, [&](int i, int j) {
      return grid[static_cast<unsigned>(mesh.point(site, 0, i) * mesh.size.y * mesh.size.z +
                                        (mesh.point(site, 1, j) * mesh.size.z + point))];
    });
    Spline<Real, rank> weight = z[0];  // z[k], without an index that would take z out of registers
    POLMD_UNROLL
    for (int other = 1; other < mesh.order.value; ++other) {
      if (other == k) weight = z[other];
    }
    potentials.add(
        line, [&](const Point& value, int set, int c) { return value.values[set] * weight[c]; });
    if (Mesh::Order::capacity <= lanes) break;
  }
}

}  // namespace polmd
