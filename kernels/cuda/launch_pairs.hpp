// Runs pair kernels on the GPU, half a warp to a cluster.
#pragma once

#include <climits>
#include <type_traits>

#include "cuda/launch.hpp"
#include "ops/pair_list.hpp"

#ifndef HEAVY_TEAM
#define HEAVY_TEAM 16
#define LIGHT_TEAM 16
#endif
namespace polmd {

/// Each lane takes whole entries of the rows, so that one load serves three pairs. In a heavy kernel
/// three lanes share an entry instead, each for one member of the cluster.
template <PairKernel Kernel>
class PairWork {
 public:
  using Real = typename Kernel::Real;
  using Sums = typename Kernel::template Sums<Real>;
  using Result = decltype(std::declval<Kernel>().store(0, Sums{}));
  static constexpr int team_size = Kernel::heavy ? HEAVY_TEAM : LIGHT_TEAM;

  POLMD_INLINE static int count(const Kernel& kernel) { return kernel.list.cluster_count; }

  __device__ __forceinline__ static Result run(const Kernel& kernel, int row) {
    const PairList<Real>& list = kernel.list;
    const WarpTeam<team_size> team;
    const Cluster cluster = list.clusters[row];
    const int far_length = Kernel::visits_far ? list.far.lengths[row] : 0;
    const int near_length = list.near.lengths[row];
    PairWork work(kernel, cluster, team.lane);
    if constexpr (Kernel::visits_far) work.visit(list.far[row], far_length);
    work.visit(list.near[row], near_length);

    // Each member ends up with a quarter of the team.
    constexpr int quarter = team_size / 4;
    const Sums own = team.template trade<Real>(team.template trade<Real>(work.sums_of(0), work.sums_of(2), 2 * quarter),
                                team.template trade<Real>(work.sums_of(1), Sums{}, 2 * quarter), quarter);
    const Sums total = team.template sum<Real, quarter>(own);
    if (team.lane % quarter != 0 || team.lane / quarter >= cluster.count) return Result();
    return kernel.store(cluster.first_slot + team.lane / quarter, total);
  }

 private:
  using Atom = typename Kernel::template Atom<Real>;
  static_assert(cluster_size == 3);
  static constexpr int members = Kernel::heavy ? 1 : cluster_size;  // for each lane
  static constexpr int sharing = cluster_size / members;            // lanes for each entry
  static constexpr int stride = team_size / sharing;

  __device__ __forceinline__ PairWork(const Kernel& kernel, const Cluster& cluster, int lane)
      : kernel_(kernel), members_(kernel.list, cluster, lane % sharing), first_member_(lane % sharing),
        first_place_(lane / sharing < stride ? lane / sharing : INT_MAX) {
    POLMD_UNROLL
    for (int member = 0; member < members; ++member) {
      own_[member] = atom_at(cluster.slot(first_member_ + member));
    }
  }

  __device__ __forceinline__ Atom atom_at(unsigned slot) const {
    if constexpr (std::is_empty_v<Atom>) {
      return {};
    } else {
      const Padded<Atom> atom = kernel_.atoms[slot];
      return atom;
    }
  }

  __device__ __forceinline__ Sums sums_of(int member) const {
    if constexpr (Kernel::heavy) {
      return member == first_member_ ? sums_[0] : Sums{};
    } else {
      return sums_[member];
    }
  }

  /// Each entry is fetched a turn ahead, since the loads of its neighbour wait for it.
  template <class Entry>
  __device__ __forceinline__ void visit(const Entry* entries, int length) {
    Entry next = first_place_ < length ? entries[first_place_] : Entry{};
    for (int place = first_place_; place < length; place += stride) {
      const Entry entry = next;
      if (place + stride < length) next = entries[place + stride];
      if constexpr (std::is_same_v<Entry, FarEntry>) {
        meet<false>({entry, 0});
      } else {
        meet<true>(entry);
      }
    }
  }

  template <bool near>
  __device__ __forceinline__ void meet(const NearEntry entry) {
    const PairList<Real>& list = kernel_.list;
    const Site<Real> site = list.neighbor(entry.pairs);
    const Atom other = atom_at(list.format.slot(entry.pairs.word));
    const Vec3<Real> offset = members_.anchor.offset_to(site.position);
    POLMD_UNROLL
    for (int member = 0; member < members; ++member) {
      const auto pair = Pair<Real, int>::make(offset - members_.offsets[member], entry.pairs.lists(first_member_ + member),
                                              list.cutoff_squared, members_.kinds[member], site.kind,
                                              entry.scaling(first_member_ + member));
      if constexpr (near) {
        kernel_.near(own_[member], other, pair, sums_[member]);
      } else {
        kernel_.far(own_[member], other, pair, sums_[member]);
      }
    }
  }

  const Kernel& kernel_;
  ClusterMembers<Real, members> members_;
  int first_member_, first_place_;
  Atom own_[members];
  Sums sums_[members]{};
};

template <PairKernel Kernel>
Launcher make_launcher(const Kernel& kernel, Backend& backend) {
  return launcher_of<PairWork<Kernel>, typename PairWork<Kernel>::Result>(kernel, backend);
}

}  // namespace polmd
