// Spreads onto the mesh on the GPU.
//
// A block owns one brick of the grid. It sums the sites that reach the brick in shared memory, in
// fixed point, so their order does not matter, and then writes each of its points once.
#pragma once

#include <algorithm>
#include <cstdint>
#include <type_traits>

#include "cuda/grid_reading.hpp"
#include "cuda/launch.hpp"
#include "ops/mesh.hpp"

namespace polmd {

template <class Mesh, class Atom>
struct BrickSpreader {
  using Real = typename Mesh::Real;
  using Order = typename Mesh::Order;
  using Values = typename Spread<Mesh, Atom>::Values;
  using Fixed = std::conditional_t<std::is_same_v<Real, float>, int, unsigned long long>;
  static constexpr int threads = 256;
  // With these strides the 5 × 5 lines of a site fall in different banks. One more plane along z
  // takes what falls outside the brick.
  static constexpr int x_stride = 13;
  static constexpr int z_stride = brick_edge * x_stride - 3;
  static constexpr int tile_size = (brick_edge + 1) * z_stride;

  struct alignas((Values::rank == 0 ? 1 : 2) * sizeof(Real)) Weight : Spline<Real, Values::rank> {};
  struct alignas(16) Header {
    Values values;
    Vec3<std::int8_t> offset;
  };
  struct Staged {
    Header header;
    Weight weights[3][Order::capacity];
  };
  /// A line along z of a staged site, by its place among the site's weights in x and y.
  struct Line {
    std::uint16_t site : 8, i : 4, j : 4;
  };
  static constexpr int most_lines =
      std::min(Order::capacity * Order::capacity, brick_edge* brick_edge);
  /// With the tile, a stage stays within the 48 KiB of static shared memory that any GPU allows.
  static constexpr int stage_size =
      std::min<int>(threads / 3, 24000 / (sizeof(Staged) + most_lines * sizeof(Line)));

  struct Largest {
    float value = 1e-25F;
    __device__ void merge(const Largest& other) { value = fmaxf(value, other.value); }
  };

  Fixed tile[Mesh::sets][tile_size];
  Staged staged[stage_size];
  Line lines[stage_size * most_lines];
  int line_count;  ///< of all the stages so far
  Real bound;      ///< on the magnitude of any point

  __device__ __forceinline__ void run(const Spread<Mesh, Atom>& kernel) {
    const BrickEntry* entries = kernel.bricks[blockIdx.x];
    const int count =
        min(kernel.bricks.lengths[blockIdx.x * brick_length_stride], kernel.bricks.capacity);
    Largest largest;
    for (int index = threadIdx.x; index < count; index += threads) {
      const Values values = kernel.values(entries[index].slot);
      largest.merge(
          {static_cast<float>(max(magnitude(values.mean), magnitude(values.difference)))});
    }
    POLMD_UNROLL
    for (int index = threadIdx.x; index < Mesh::sets * tile_size; index += threads)
      (&tile[0][0])[index] = 0;
    largest = merge_block<threads>(largest);
    // Three weights of the usual order, or their derivatives, multiply to less than a quarter; for
    // a quadrupole to less than a half, which its magnitude allows for.
    constexpr Real peak = std::is_same_v<Order, UsualOrder> ? 0.25 : 1;
    if (threadIdx.x == 0) {
      bound = peak * largest.value * max(count, 1);
      line_count = 0;
    }
    __syncthreads();

    constexpr Real full_scale = 0.99 * (1ULL << (8 * sizeof(Fixed) - 1));
    for (int first = 0, lines_done = 0; first < count; first += stage_size) {
      const int site = threadIdx.x % stage_size;
      const int axis = threadIdx.x / stage_size;
      if (axis < 3 && first + site < count) {
        stage(kernel, entries[first + site], site, axis, lines_done, full_scale / bound);
      }
      __syncthreads();
      const int more = line_count - lines_done;
      for (int index = threadIdx.x; index < more; index += threads)
        add(kernel.mesh.order, lines[index]);
      lines_done += more;
      __syncthreads();
    }
    write(kernel.mesh, bound / full_scale);
  }

 private:
  __device__ static Real magnitude(const PointSource<Real>& source) { return abs(source.charge); }
  __device__ static Real magnitude(const Vec3<Real>& v) { return abs(v.x) + abs(v.y) + abs(v.z); }
  __device__ static Real magnitude(const Multipole<Real>& multipole) {
    const Symmetric<Real>& q = multipole.quadrupole;
    return abs(multipole.charge) + magnitude(multipole.dipole) +
           2 * (magnitude(Vec3<Real>{q.xx, q.yy, q.zz}) + magnitude(Vec3<Real>{q.xy, q.xz, q.yz}));
  }

  /// Three threads stage a site: each the weights of one axis, one also its values, and one the
  /// lines that pass through the brick.
  __device__ __forceinline__ void stage(const Spread<Mesh, Atom>& kernel, const BrickEntry entry,
                                        int site, int axis, int lines_done, Real scale) {
    const Order order = kernel.mesh.order;
    const Splines<Real, Values::rank, Order> weights(
        order, (&kernel.mesh.sites[entry.slot].fraction.x)[axis]);
    POLMD_UNROLL
    for (int k = 0; k < order.value; ++k) {
      Weight weight{weights[k]};
      POLMD_UNROLL
      for (Real& derivative : weight.derivatives) derivative *= axis == 0 ? scale : 1;
      staged[site].weights[axis][k] = weight;
    }
    if (axis == 0) staged[site].header = {kernel.values(entry.slot), entry.offset};
    if (axis != 2) return;
    const int2 begin{max(0, -entry.offset.x), max(0, -entry.offset.y)};
    const int2 end{min(order.value, brick_edge - entry.offset.x),
                   min(order.value, brick_edge - entry.offset.y)};
    Line* line = lines + atomicAdd(&line_count, (end.x - begin.x) * (end.y - begin.y)) - lines_done;
    for (int i = begin.x; i < end.x; ++i) {
#pragma unroll 1
      for (int j = begin.y; j < end.y; ++j) {
        *line++ = {static_cast<std::uint16_t>(site), static_cast<std::uint16_t>(i),
                   static_cast<std::uint16_t>(j)};
      }
    }
  }

  __device__ __forceinline__ void add(Order order, const Line line) {
    const Staged& site = staged[line.site];
    const Header header = site.header;
    const Weight along_x = site.weights[0][line.i];
    const Weight along_y = site.weights[1][line.j];
    Weight along_z[Order::capacity];
    POLMD_UNROLL
    for (int k = 0; k < order.value; ++k) along_z[k] = site.weights[2][k];
    const int start = (header.offset.x + line.i) * x_stride + header.offset.y + line.j;
    const auto add_set = [&](Fixed* points, const auto& source) {
      const auto density = along_line(source, along_x, along_y);
      POLMD_UNROLL
      for (int k = 0; k < order.value; ++k) {
        const unsigned z = min(static_cast<unsigned>(header.offset.z + k), unsigned{brick_edge});
        atomicAdd(points + start + z * z_stride, to_fixed(at_point(density, along_z[k])));
      }
    };
    add_set(tile[0], header.values.mean);
    if constexpr (Mesh::sets == 2) add_set(tile[1], header.values.difference);
  }

  __device__ static int to_fixed(float value) { return __float2int_rn(value); }
  __device__ static unsigned long long to_fixed(double value) { return __double2ll_rn(value); }

  /// A brick at the end of an axis may reach beyond the grid.
  __device__ __forceinline__ void write(const Mesh& mesh, Real unit) const {
    const Vec3i counts = brick_counts(mesh.size);
    const unsigned column = blockIdx.x / counts.z;
    const Vec3i corner =
        +brick_edge *
        convert<int>(Vec3<unsigned>{column / counts.y, column % counts.y, blockIdx.x % counts.z});
    const int y = threadIdx.x / brick_edge % brick_edge;
    const int z = threadIdx.x % brick_edge;
    if (corner.y + y >= mesh.size.y || corner.z + z >= mesh.size.z) return;
    constexpr int plane = brick_edge * brick_edge;
    for (int x = threadIdx.x / plane; x < min(+brick_edge, mesh.size.x - corner.x);
         x += threads / plane) {
      GridPoint<Real, Mesh::sets> point;
      POLMD_UNROLL
      for (int set = 0; set < Mesh::sets; ++set) {
        const Fixed value = tile[set][z * z_stride + x * x_stride + y];
        point.values[set] = unit * static_cast<Real>(static_cast<std::make_signed_t<Fixed>>(value));
      }
      reinterpret_cast<decltype(point)*>(mesh.line(corner.x + x, corner.y + y))[corner.z + z] =
          point;
    }
  }
};

template <class Mesh, class Atom>
__global__ void __launch_bounds__(BrickSpreader<Mesh, Atom>::threads)
    spread_bricks(const __grid_constant__ Spread<Mesh, Atom> kernel) {
  __shared__ BrickSpreader<Mesh, Atom> spreader;
  spreader.run(kernel);
}

template <class Mesh, class Atom>
Launcher make_launcher(const Spread<Mesh, Atom>& kernel, Backend& /*backend*/) {
  return [kernel](const Queue& queue) {
    const Vec3i counts = brick_counts(kernel.mesh.size);
    launch(spread_bricks<Mesh, Atom>, counts.x * counts.y * counts.z,
           BrickSpreader<Mesh, Atom>::threads, queue, kernel);
  };
}

}  // namespace polmd
