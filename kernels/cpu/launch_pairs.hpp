// Runs pair kernels on the CPU. A batch holds the neighbours of one row, which are gathered once
// and then met by each atom of the cluster.
#pragma once

#include <algorithm>
#include <type_traits>

#include "cpu/launch.hpp"
#include "cpu/neighbors.hpp"
#include "ops/pair_list.hpp"

namespace polmd {

/// The work of one cluster.
template <PairKernel Kernel>
class PairWork {
 public:
  static auto run(const Kernel& kernel, int row) {
    const PairList<Real>& list = kernel.list;
    const Cluster cluster = list.clusters[row];
    PairWork work(kernel, cluster);
    if constexpr (Kernel::visits_far) work.visit(list.far, row);
    work.visit(list.near, row);

    const auto store = [&](int member) {
      return kernel.store(cluster.first_slot + member,
                          sum_lanes<ScalarSums, Real>(work.sums_[member]));
    };
    using Result = decltype(store(0));
    if constexpr (std::is_void_v<Result>) {
      for (int member = 0; member < cluster.count; ++member) store(member);
    } else {
      Result result{};
      for (int member = 0; member < cluster.count; ++member) result.merge(store(member));
      return result;
    }
  }

 private:
  using Real = typename Kernel::Real;
  using T = Batch<Real>;
  using Atom = typename Kernel::template Atom<T>;
  using Sums = typename Kernel::template Sums<T>;
  using ScalarSums = typename Kernel::template Sums<Real>;

  PairWork(const Kernel& kernel, const Cluster& cluster)
      : kernel_(kernel), cluster_(cluster), members_(kernel.list, cluster) {
    std::fill_n(sums_, cluster_size, broadcast<Sums, Real>(ScalarSums{}));
  }

  POLMD_INLINE Atom own_atom(int member) const {
    if constexpr (std::is_empty_v<Atom>) {
      return {};
    } else {
      return broadcast<Atom, Real>(kernel_.atoms[cluster_.slot(member)]);
    }
  }

  template <class Entry>
  POLMD_INLINE void visit(const Rows<Entry>& rows, int row) {
    const PairList<Real>& list = kernel_.list;
    const int length = rows.lengths[row];
    for (int first = 0; first < length; first += Indices<Real>::width) {
      prefetch_next_row(rows, row, first);
      const Neighbors<Real> neighbors(list, members_.anchor, rows[row] + first, length - first);
      const auto others = gather<Atom>(kernel_.atoms, neighbors.slots);
      // Light formulas are chains of dependent steps, which overlap if they stand side by side.
      constexpr int side_by_side = Kernel::heavy ? 1 : cluster_size;
      for (int base = 0; base < cluster_.count; base += side_by_side) {
        POLMD_UNROLL
        for (int member = base; member < base + side_by_side; ++member) {
          const auto pair = Pair<T, Indices<Real>>::make(
              neighbors.offset - convert<T>(members_.offsets[member]), neighbors.lists(member),
              list.cutoff_squared, members_.kinds[member], neighbors.kinds,
              neighbors.scaling(member));
          if constexpr (std::is_same_v<Entry, FarEntry>) {
            kernel_.far(own_atom(member), others, pair, sums_[member]);
          } else {
            kernel_.near(own_atom(member), others, pair, sums_[member]);
          }
        }
      }
    }
  }

  const Kernel& kernel_;
  Cluster cluster_;
  ClusterMembers<Real> members_;
  Sums sums_[cluster_size];
};

template <PairKernel Kernel>
Launcher make_launcher(const Kernel& kernel, Backend& backend) {
  return [kernel, threads = backend.threads](const Queue& /*queue*/) {
    run_items(kernel, threads, kernel.list.cluster_count, 16,
              [&](int row) { return PairWork<Kernel>::run(kernel, row); });
  };
}

}  // namespace polmd
