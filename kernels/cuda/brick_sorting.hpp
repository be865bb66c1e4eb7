// Finds the sites that reach each brick of the grid.
#pragma once

#include <cstdint>

#include "cuda/launch.hpp"
#include "ops/mesh.hpp"

namespace polmd {

/// Places each site, and adds it to the row of every brick that it reaches.
template <class Real>
struct SortIntoBricks {
  static constexpr const char* stage = PlaceOnMesh<Real>::stage;
  static constexpr int team_size = 8;
  int count;
  PlaceOnMesh<Real> place;

  template <class Team>
  __device__ void operator()(int slot, const Team& team) const {
    const MeshSite<Real> site = place.site(slot);
    if (team.lane == 0) place.sites[slot] = site;
    // The lanes take turns along each axis, so that their atomics are in flight together.
    for_visits(site, 0, team.lane & 1, [&](int x, int x_offset) {
      for_visits(site, 1, team.lane >> 1 & 1, [&](int y, int y_offset) {
        for_visits(site, 2, team.lane >> 2, [&](int z, int z_offset) {
          const Vec3i counts = brick_counts(place.size);
          add((x * counts.y + y) * counts.z + z,
              {slot, convert<std::int8_t>(Vec3i{x_offset, y_offset, z_offset})});
        });
      });
    });
  }

 private:
  /// Every other brick that the site's points pass through along an axis.
  template <class Visit>
  __device__ void for_visits(const MeshSite<Real>& site, int axis, int parity,
                             const Visit& visit) const {
    int point = site.origin(axis);
    for (int passed = 0, turn = 0; passed < place.order; ++turn) {
      if (turn % 2 == parity) visit(point / brick_edge, point % brick_edge - passed);
      const int end = min((point / brick_edge + 1) * brick_edge, place.size[axis]);
      passed += end - point;
      point = end == place.size[axis] ? 0 : end;
    }
  }

  __device__ void add(int brick, const BrickEntry& entry) const {
    const Rows<BrickEntry>& rows = place.bricks;
    const int end = atomicAdd(rows.lengths + brick * brick_length_stride, 1) + 1;
    if (end <= rows.capacity) {
      rows[brick][end - 1] = entry;
    } else {
      raise_to(*rows.longest, end);
      place.status->raise(Fault::list_full);
    }
  }
};

template <class Real>
Launcher make_launcher(const PlaceOnMesh<Real>& kernel, Backend& backend) {
  return [kernel, sort = make_launcher(SortIntoBricks<Real>{kernel.count, kernel}, backend)](
             const Queue& queue) {
    const Vec3i counts = brick_counts(kernel.size);
    check(cudaMemsetAsync(kernel.bricks.lengths, 0,
                          sizeof(int) * brick_length_stride * counts.x * counts.y * counts.z,
                          queue.stream),
          "clear the rows of the mesh");
    sort(queue);
  };
}

}  // namespace polmd
