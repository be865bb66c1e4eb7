// Spreads onto the mesh and reads from it on the CPU, a stretch of a line along z at a time.
#pragma once

#include <algorithm>
#include <bit>
#include <cstring>

#include "cpu/backend.hpp"
#include "cpu/batch.hpp"
#include "cpu/parallel.hpp"
#include "ops/mesh_gather.hpp"

namespace polmd {

/// A stretch of a line that fits a vector, with a site's weights for it. The points of a site lie
/// in one such window, or in two if they go round the end of the line.
template <class Mesh, int rank>
struct Window {
  using Real = typename Mesh::Real;
  using Weights = Splines<Real, rank, typename Mesh::Order>;
  static constexpr int points = std::bit_ceil(unsigned{Mesh::Order::capacity});
  static constexpr int lanes = points * Mesh::sets;
  using Values = simd::Vector<Real, lanes>;

  int start;
  Spline<Values, rank> weights{};

  /// `first` is where the site's first weight falls in the window.
  POLMD_INLINE Window(const Mesh& mesh, const Weights& z, int window_start, int first)
      : start(window_start) {
    Values places;
    POLMD_UNROLL
    for (int lane = 0; lane < lanes; ++lane) {
      const int point = lane / Mesh::sets;
      places[lane] = static_cast<Real>(point);
    }
    places -= static_cast<Real>(first);
    for (int k = 0; k < mesh.order.value; ++k) {
      POLMD_UNROLL
      for (int n = 0; n <= rank; ++n) {
        weights[n] = places == static_cast<Real>(k) ? z[k][n] : weights[n];
      }
    }
  }

  template <class Visit>
  POLMD_INLINE static void for_each(const Mesh& mesh, const MeshSite<Real>& site,
                                    const Visit& visit) {
    const Weights z(mesh.order, site.fraction.z);
    const int origin = site.origin(2);
    const int windows = origin + mesh.order.value > mesh.size.z ? 2 : 1;
    for (int window = 0; window < windows; ++window) {
      const int begin = window == 0 ? std::min(origin, mesh.size.z - points) : 0;
      visit(Window(mesh, z, begin, origin - begin - window * mesh.size.z));
    }
  }

  POLMD_INLINE Values load(const Real* line) const {
    Values values;
    std::memcpy(&values, line + start * Mesh::sets, sizeof values);
    return values;
  }

  POLMD_INLINE void add(Real* line, const Values& more) const {
    const Values sum = load(line) + more;
    std::memcpy(line + start * Mesh::sets, &sum, sizeof sum);
  }

  /// The lanes of the first set from one vector, and the others from another.
  POLMD_INLINE static Values interleave(const Values& mean, const Values& difference) {
    return [&]<int... lane>(std::integer_sequence<int, lane...> /*lanes*/) {
      return __builtin_shufflevector(mean, difference, (lane + lane % Mesh::sets * lanes)...);
    }(std::make_integer_sequence<int, lanes>{});
  }
};

template <class Mesh, int rank>
POLMD_INLINE void read_grid(const Mesh& mesh, const MeshSite<typename Mesh::Real>& site,
                            Solo /*team*/, SitePotentials<Mesh, rank>& potentials) {
  using Stretch = Window<Mesh, rank>;
  using Values = typename Stretch::Values;
  const typename Stretch::Weights x(mesh.order, site.fraction.x);
  const typename Stretch::Weights y(mesh.order, site.fraction.y);
  Stretch::for_each(mesh, site, [&](const Stretch& window) {
    const LinePotential<Values, rank> line(mesh.order, x, y, [&](int i, int j) {
      return window.load(mesh.line(mesh.point(site, 0, i), mesh.point(site, 1, j)));
    });
    potentials.add(line, [&](const Values& values, int set, int c) {
      const auto two = fold<2>(values * window.weights[c]);
      return Mesh::sets == 2 ? two[set] : two[0] + two[1];
    });
  });
}

template <class Mesh, class Atom>
void spread_site(const Spread<Mesh, Atom>& kernel, int slot, int first_plane, int end_plane) {
  using Stretch = Window<Mesh, Spread<Mesh, Atom>::Values::rank>;
  const Mesh mesh = kernel.mesh;
  const auto site = mesh.sites[slot];
  const auto values = kernel.values(slot);
  const typename Stretch::Weights x(mesh.order, site.fraction.x);
  const typename Stretch::Weights y(mesh.order, site.fraction.y);
  Stretch::for_each(mesh, site, [&](const Stretch& window) {
    for (int i = 0; i < mesh.order.value; ++i) {
      const int plane = mesh.point(site, 0, i);
      if (plane < first_plane || plane >= end_plane) continue;
      for (int j = 0; j < mesh.order.value; ++j) {
        const auto density = [&](const auto& source) {
          return at_point(along_line(source, x[i], y[j]), window.weights);
        };
        auto sets = density(values.mean);
        if constexpr (Mesh::sets == 2) sets = Stretch::interleave(sets, density(values.difference));
        window.add(mesh.line(plane, mesh.point(site, 1, j)), sets);
      }
    }
  });
}

/// Each thread owns a slab of the grid and takes the sites in order, so the sum at a point does not
/// depend on the number of threads.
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
