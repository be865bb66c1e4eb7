#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include "cpu/launch.hpp"
#include "cpu/neighbors.hpp"
#include "ops/list_pruning.hpp"

namespace polmd {

/// Judges a batch of entries at a time, and files those that are left one by one.
template <class Real, class Entry>
POLMD_INLINE void sift(const PruneList<Real>& kernel, const Rows<Entry>& rows, int row,
                       const ClusterMembers<Real>& members,
                       typename PruneList<Real>::Writers& writers, Solo team) {
  constexpr int width = Indices<Real>::width;
  const int length = rows.lengths[row];
  for (int first = 0; first < length; first += width) {
    const Entry* entries = rows[row] + first;
    prefetch_next_row(rows, row, first);
    const Neighbors<Real> neighbors(kernel.list, members.anchor, entries, length - first);
    const auto [inside, margin, least] = std::bit_cast<std::array<std::array<Real, width>, 3>>(
        kernel.judge(members, neighbors.offset, neighbors.kinds));
    unsigned left = 0;
    POLMD_UNROLL
    for (int lane = 0; lane < width; ++lane)
      left |= static_cast<unsigned>(inside[lane] > 0) << lane;
    for (left &= (1U << std::min(width, length - first)) - 1; left != 0; left &= left - 1) {
      const int lane = std::countr_zero(left);
      kernel.file(entries[lane], {inside[lane], margin[lane], least[lane]}, writers, team);
    }
  }
}

}  // namespace polmd
