// Spreads on the CPU. Each thread owns a slab of the grid and takes the sites in order, so the sum
// at a point does not depend on the number of threads.
#pragma once

#include <algorithm>

#include "cpu/backend.hpp"
#include "cpu/parallel.hpp"
#include "ops/mesh.hpp"

namespace polmd {

template <class Mesh, class Atom>
void spread_site(const Spread<Mesh, Atom>& kernel, int slot, int first_plane, int end_plane) {
  using Real = typename Mesh::Real;
  using Weights = Splines<Real, Spread<Mesh, Atom>::Values::rank, typename Mesh::Order>;
  const Mesh& mesh = kernel.mesh;
  const MeshSite<Real> site = mesh.sites[slot];
  const auto values = kernel.values(slot);
  const Weights x(mesh.order, site.fraction.x);
  const Weights y(mesh.order, site.fraction.y);
  const Weights z(mesh.order, site.fraction.z);
  for (int i = 0; i < mesh.order.value; ++i) {
    const int plane = mesh.point(site, 0, i);
    if (plane < first_plane || plane >= end_plane) continue;
    for (int j = 0; j < mesh.order.value; ++j) {
      Real* line = mesh.line(plane, mesh.point(site, 1, j));
      const auto mean = along_line(values.mean, x[i], y[j]);
      const auto difference = along_line(values.difference, x[i], y[j]);
      for (int k = 0; k < mesh.order.value; ++k) {
        Real* point = line + mesh.point(site, 2, k) * Mesh::sets;
        point[0] += at_point(mean, z[k]);
        if constexpr (Mesh::sets == 2) point[1] += at_point(difference, z[k]);
      }
    }
  }
}

template <class Mesh, class Atom>
Launcher make_launcher(const Spread<Mesh, Atom>& kernel, Backend& backend) {
  return [kernel, threads = backend.threads](const Queue& /*queue*/) {
    const Mesh& mesh = kernel.mesh;
    const int planes = mesh.size.x;
    for_chunks(threads, planes, (planes + threads - 1) / threads, [&](int first, int end) {
      std::fill(mesh.line(first, 0), mesh.line(end, 0), 0);
      for (int slot = 0; slot < kernel.count; ++slot) {
        int beyond = mesh.point(mesh.sites[slot], 0, mesh.order.value - 1) - first;
        if (beyond < 0) beyond += planes;
        if (beyond < end - first + mesh.order.value - 1) spread_site(kernel, slot, first, end);
      }
    });
  };
}

}  // namespace polmd
