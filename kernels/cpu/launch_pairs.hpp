// Runs pair kernels on the CPU. A batch holds the neighbours of one row, which are gathered once
// and then met by each atom of the cluster.
#pragma once

#include <algorithm>
#include <cstdint>
#include <type_traits>

#include "cpu/batch.hpp"
#include "cpu/launch.hpp"
#include "ops/pair_list.hpp"

namespace polmd {

template <PairKernel Kernel>
class PairTraversal {
 public:
  explicit PairTraversal(const Kernel& kernel) : kernel_(kernel), list_(kernel.list) {}

  auto operator()(int row) const {
    const Cluster cluster = list_.clusters[row];
    Sums sums[cluster_size];
    std::fill_n(sums, cluster_size, broadcast<Sums, Real>(ScalarSums{}));
    if constexpr (Kernel::visits_far) {
      if (cluster.count > 0) visit_far(row, cluster, sums);
    }
    using Result = decltype(kernel_.store(0, ScalarSums{}));
    const auto finish_member = [&](int member) {
      const int slot = cluster.first_slot + member;
      visit_near(slot, sums[member]);
      return kernel_.store(slot, sum_lanes<ScalarSums, Real>(sums[member]));
    };
    if constexpr (std::is_void_v<Result>) {
      for (int member = 0; member < cluster.count; ++member) finish_member(member);
    } else {
      Result result{};
      for (int member = 0; member < cluster.count; ++member) result.merge(finish_member(member));
      return result;
    }
  }

 private:
  using Real = typename Kernel::Real;
  using T = Batch<Real>;
  using Lanes = Indices<Real>;
  using Atom = typename Kernel::template Atom<T>;
  using Sums = typename Kernel::template Sums<T>;
  using ScalarSums = typename Kernel::template Sums<Real>;
  static constexpr int width = Lanes::width;

  /// Up to `width` entries of a row. Spare lanes repeat the first.
  struct Neighbors {
    Vec3<T> offset;  ///< from the origin, Å
    Lanes slots, kinds, tags;
    typename T::batch_bool_type present;
  };

  POLMD_INLINE Neighbors load(const std::uint32_t* entries, int count,
                              const Site<Real>& origin) const {
    Neighbors neighbors;
    Lanes images;
    std::uint32_t padded[width];
    if (count < width) {
      for (int lane = 0; lane < width; ++lane) padded[lane] = entries[lane < count ? lane : 0];
      entries = padded;
    }
    std::array<Real, width> places;
#pragma omp simd
    for (int lane = 0; lane < width; ++lane) {
      neighbors.slots.lanes[lane] = list_.format.slot(entries[lane]);
      neighbors.tags.lanes[lane] = list_.format.tag(entries[lane]);
      images.lanes[lane] = list_.format.image(entries[lane]);
      places[lane] = static_cast<Real>(lane);
    }
    neighbors.present = std::bit_cast<T>(places) < T(static_cast<Real>(count));

    // The words of a site pass through batches of `Real` as mere bits.
    using Coordinates = simd::Vector<Coordinate<Real>, width>;
    const auto sites = gather<std::array<T, 4>>(list_.sites, neighbors.slots);
    const auto shifts = gather<std::array<T, 3>>(list_.images, images);
    POLMD_UNROLL
    for (int axis = 0; axis < 3; ++axis) {
      const Coordinates difference = std::bit_cast<Coordinates>(sites[axis]) +
                                     std::bit_cast<Coordinates>(shifts[axis]) -
                                     origin.position[axis];
      using Signed = std::conditional_t<std::is_same_v<Real, float>, std::int32_t, double>;
      neighbors.offset[axis] =
          T(*list_.unit) *
          std::bit_cast<T>(__builtin_convertvector(
              std::bit_cast<simd::Vector<Signed, width>>(difference), simd::Vector<Real, width>));
    }
    const auto kinds = std::bit_cast<std::array<int, sizeof(T) / sizeof(int)>>(sites[3]);
    POLMD_UNROLL
    for (int lane = 0; lane < width; ++lane) {
      neighbors.kinds.lanes[lane] = kinds[lane * (sizeof(Real) / sizeof(int))];
    }
    return neighbors;
  }

  POLMD_INLINE Atom own_atom(int slot) const {
    if constexpr (std::is_empty_v<Atom>) {
      return {};
    } else {
      return broadcast<Atom, Real>(kernel_.atoms[slot]);
    }
  }

  void visit_far(int row, const Cluster& cluster, Sums* sums) const {
    Vec3<Real> offsets[cluster_size];
    for (int member = 0; member < cluster.count; ++member) {
      offsets[member] = list_.member_offset(cluster, member);
    }
    const int length = list_.far.lengths[row];
    for (int first = 0; first < length; first += width) {
      const Neighbors neighbors =
          load(list_.far[row] + first, length - first, list_.sites[cluster.first_slot]);
      const auto others = gather<Atom>(kernel_.atoms, neighbors.slots);
      const auto tags = std::bit_cast<simd::Vector<int, width>>(neighbors.tags);
      for (int member = 0; member < cluster.count; ++member) {
        const int slot = cluster.first_slot + member;
        const auto listed = std::bit_cast<T>(
            __builtin_convertvector(tags & 1 << member, simd::Vector<Real, width>));
        const auto pair = Pair<T, const Lanes&>::make(
            neighbors.offset - convert<T>(offsets[member]), neighbors.present && listed != T(0),
            list_.cutoff_squared, list_.sites[slot].kind, neighbors.kinds, neighbors.tags);
        kernel_.far(own_atom(slot), others, pair, sums[member]);
      }
    }
  }

  void visit_near(int slot, Sums& sums) const {
    const Site<Real> own = list_.sites[slot];
    const int length = list_.near.lengths[slot];
    for (int first = 0; first < length; first += width) {
      const Neighbors neighbors = load(list_.near[slot] + first, length - first, own);
      const auto pair =
          Pair<T, const Lanes&>::make(neighbors.offset, neighbors.present, list_.cutoff_squared,
                                      own.kind, neighbors.kinds, neighbors.tags);
      kernel_.near(own_atom(slot), gather<Atom>(kernel_.atoms, neighbors.slots), pair, sums);
    }
  }

  const Kernel& kernel_;
  const PairList<Real>& list_;
};

template <PairKernel Kernel>
Launcher make_launcher(const Kernel& kernel, Backend& backend) {
  return [kernel, threads = backend.threads](const Queue& /*queue*/) {
    run_items(kernel, threads, kernel.list.cluster_count, 16, PairTraversal<Kernel>(kernel));
  };
}

}  // namespace polmd
