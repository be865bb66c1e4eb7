// Runs pair kernels on the GPU, a part of a warp to a cluster.
#pragma once

#include <climits>
#include <type_traits>
#include <utility>

#include "cuda/launch.hpp"
#include "ops/pair_list.hpp"

namespace polmd {

/// Each lane takes whole entries of the rows, so that one load serves three pairs. In a heavy
/// kernel three lanes share an entry instead, each for one member of the cluster.
template <PairKernel Kernel, int lanes>
class PairWork {
 public:
  using Real = typename Kernel::Real;
  using Sums = typename Kernel::template Sums<Real>;
  using Result = decltype(std::declval<Kernel>().store(0, Sums{}));
  static constexpr int team_size = lanes;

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
    const Sums own = team.template trade<Real>(
        team.template trade<Real>(work.sums_of(0), work.sums_of(2), 2 * quarter),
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
      : kernel_(kernel),
        members_(kernel.list, cluster, lane % sharing),
        first_member_(lane % sharing),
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

  /// What an entry points to, as loaded.
  struct Neighbor {
    Site<Real> site, image;
    Atom atom;
  };

  __device__ __forceinline__ Neighbor load(const NearEntry entry) const {
    const PairList<Real>& list = kernel_.list;
    const unsigned slot = list.format.slot(entry.pairs.word);
    return {list.sites[slot], list.images[list.format.image(entry.pairs.word)], atom_at(slot)};
  }

  /// Loads run a turn ahead of their use: those of the entries and, where registers allow, those of
  /// the neighbours that they point to.
  template <class Entry>
  __device__ __forceinline__ void visit(const Entry* entries, int length) {
    constexpr bool near = std::is_same_v<Entry, NearEntry>;
    if (first_place_ >= length) return;
    const auto fetch = [&](int place) {
      return with_scalings(place < length ? entries[place] : Entry{});
    };
    NearEntry entry = fetch(first_place_);
    if constexpr (!near && sizeof(Atom) <= 32) {
      NearEntry next = fetch(first_place_ + stride);
      Neighbor neighbor = load(entry);
      for (int place = first_place_; place < length; place += stride) {
        const NearEntry current =
            std::exchange(entry, std::exchange(next, fetch(place + 2 * stride)));
        meet<near>(current, std::exchange(neighbor, load(entry)));
      }
    } else {
      for (int place = first_place_; place < length; place += stride) {
        const NearEntry current = std::exchange(entry, fetch(place + stride));
        meet<near>(current, load(current));
      }
    }
  }

  template <bool near>
  __device__ __forceinline__ void meet(const NearEntry entry, const Neighbor& neighbor) {
    const PairList<Real>& list = kernel_.list;
    const auto& [site, image, other] = neighbor;
    const Vec3<Real> offset = members_.anchor.offset_to(site.position + image.position);
    POLMD_UNROLL
    for (int member = 0; member < members; ++member) {
      const auto pair = Pair<Real, int>::make(offset - members_.offsets[member],
                                              entry.pairs.lists(first_member_ + member),
                                              list.cutoff_squared, members_.kinds[member],
                                              site.kind, entry.scaling(first_member_ + member));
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
  using Result = typename PairWork<Kernel, warp_size>::Result;
  if constexpr (!Kernel::visits_far && !Kernel::heavy) {
    return launcher_of<PairWork<Kernel, 8>, Result>(kernel, backend);
  } else if (kernel.list.cluster_count > 24 * backend.multiprocessors) {
    // Narrow teams waste fewer lanes at the end of a row, but few clusters need wide ones to fill
    // the GPU.
    return launcher_of<PairWork<Kernel, 16>, Result>(kernel, backend);
  } else {
    return launcher_of<PairWork<Kernel, warp_size>, Result>(kernel, backend);
  }
}

}  // namespace polmd
