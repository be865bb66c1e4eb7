// Runs pair kernels on the GPU, one warp to a cluster.
#pragma once

#include <cstdint>
#include <type_traits>

#include "cuda/launch.hpp"
#include "ops/pair_list.hpp"

namespace polmd {

/// Each atom of the cluster ends up with a quarter of the warp. Before that, unless the kernel is
/// heavy, each lane takes whole entries of the far row, so that one load serves four pairs.
template <PairKernel Kernel>
struct PairWork {
  using Real = typename Kernel::Real;
  using Atom = typename Kernel::template Atom<Real>;
  using Sums = typename Kernel::template Sums<Real>;
  using Result = decltype(std::declval<Kernel>().store(0, Sums{}));
  static constexpr int team_size = warp_size;
  static constexpr int quarter = warp_size / cluster_size;

  POLMD_INLINE static int count(const Kernel& kernel) { return kernel.list.cluster_count; }

  __device__ __forceinline__ static Result run(const Kernel& kernel, int row) {
    const Cluster cluster = kernel.list.clusters[row];
    if (cluster.count == 0) return Result();
    const int lane = threadIdx.x % warp_size;
    const int member = lane / quarter;
    const int slot = kernel.list.slot_of(cluster, member);
    const int near_length = member < cluster.count ? kernel.list.near.lengths[slot] : 0;
    Sums sums[1]{};
    if constexpr (Kernel::visits_far && Kernel::heavy) {
      visit_far(kernel, row, cluster, member, lane % quarter, sums);
    } else if constexpr (Kernel::visits_far) {
      Sums each[cluster_size]{};
      visit_far(kernel, row, cluster, 0, lane, each);
      sums[0] = trade(trade(each[0], each[2], 2 * quarter), trade(each[1], each[3], 2 * quarter), quarter);
    }
    visit_near(kernel, slot, lane % quarter, near_length, sums[0]);
    __syncwarp();
    const Sums total = WarpTeam<quarter>{}.template sum<Real>(sums[0]);
    if (lane % quarter != 0 || member >= cluster.count) return Result();
    return kernel.store(slot, total);
  }

 private:
  __device__ __forceinline__ static Atom atom_at(const Kernel& kernel, int slot) {
    if constexpr (std::is_empty_v<Atom>) {
      return {};
    } else {
      const Padded<Atom> atom = kernel.atoms[slot];
      return atom;
    }
  }

  /// Of two lanes `distance` apart, the lower gets the sum of their `low`s and the upper that of
  /// their `high`s.
  __device__ __forceinline__ static Sums trade(const Sums& low, const Sums& high, int distance) {
    const bool upper = (threadIdx.x & distance) != 0;
    Words<Real, Sums> kept(low);
    const Words<Real, Sums> other(high);
    POLMD_UNROLL
    for (int word = 0; word < kept.count; ++word) {
      const Real mine = upper ? other.words[word] : kept.words[word];
      const Real theirs = upper ? kept.words[word] : other.words[word];
      kept.words[word] = mine + __shfl_xor_sync(all_lanes, theirs, distance);
    }
    return kept.joined();
  }

  template <int members>
  __device__ __forceinline__ static void visit_far(const Kernel& kernel, int row, const Cluster& cluster,
                                                   int first_member, int first_place, Sums (&sums)[members]) {
    constexpr int stride = quarter * members;
    const PairList<Real>& list = kernel.list;
    const std::uint32_t* entries = list.far[row];
    const int length = list.far.lengths[row];
    const Site<Real> anchor = list.sites[cluster.first_slot];
    const Real unit = *list.unit;
    Vec3<Real> offsets[members];
    int kinds[members];
    Atom own[members];
    POLMD_UNROLL
    for (int member = 0; member < members; ++member) {
      const int slot = list.slot_of(cluster, first_member + member);
      offsets[member] = list.member_offset(cluster, first_member + member);
      kinds[member] = list.sites[slot].kind;
      own[member] = atom_at(kernel, slot);
    }
    // Each entry is fetched a turn ahead, since the loads of its neighbour wait for it.
    std::uint32_t next = first_place < length ? entries[first_place] : 0;
    for (int place = first_place; place < length; place += stride) {
      const std::uint32_t entry = next;
      if (place + stride < length) next = entries[place + stride];
      const Site<Real> site = list.sites[list.format.slot(entry)];
      const Atom other = atom_at(kernel, list.format.slot(entry));
      const Vec3<Real> offset = unit * list.offset(anchor, site, entry);
      POLMD_UNROLL
      for (int member = 0; member < members; ++member) {
        const bool listed = (entry & 1U << (first_member + member)) != 0;
        kernel.far(own[member], other,
                   Pair<Real, int>::make(offset - offsets[member], listed, list.cutoff_squared,
                                         kinds[member], site.kind, 0),
                   sums[member]);
      }
    }
  }

  __device__ __forceinline__ static void visit_near(const Kernel& kernel, int slot, int first_place,
                                                    int length, Sums& sums) {
    const PairList<Real>& list = kernel.list;
    const std::uint32_t* entries = list.near[slot];
    std::uint32_t next = first_place < length ? entries[first_place] : 0;
    const Site<Real> origin = list.sites[slot];
    const Atom own = atom_at(kernel, slot);
    const Real unit = *list.unit;
    for (int place = first_place; place < length; place += quarter) {
      const std::uint32_t entry = next;
      if (place + quarter < length) next = entries[place + quarter];
      const Site<Real> site = list.sites[list.format.slot(entry)];
      kernel.near(own, atom_at(kernel, list.format.slot(entry)),
                  Pair<Real, int>::make(unit * list.offset(origin, site, entry), true, list.cutoff_squared,
                                        origin.kind, site.kind, list.format.tag(entry)),
                  sums);
    }
  }
};

template <PairKernel Kernel>
Launcher make_launcher(const Kernel& kernel, Backend& backend) {
  return launcher_of<PairWork<Kernel>, typename PairWork<Kernel>::Result>(kernel, backend);
}

}  // namespace polmd
