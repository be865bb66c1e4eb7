#pragma once

#include <utility>

#include "cuda/launch.hpp"
#include "ops/list_pruning.hpp"

namespace polmd {

/// Each lane takes one entry at a time. Lanes beyond the row hold one that lists no pair.
template <class Real, class Entry, int lanes>
__device__ __forceinline__ void sift(const PruneList<Real>& kernel, const Rows<Entry>& rows,
                                     int row, const ClusterMembers<Real>& members,
                                     typename PruneList<Real>::Writers& writers,
                                     const WarpTeam<lanes>& team) {
  const Entry* entries = rows[row];
  const int length = rows.lengths[row];
  Entry next = team.lane < length ? entries[team.lane] : Entry{};
  for (int place = team.lane; place - team.lane < length; place += lanes) {
    const Entry entry =
        std::exchange(next, place + lanes < length ? entries[place + lanes] : Entry{});
    const Site<Real> site = kernel.list.neighbor(with_scalings(entry).pairs);
    kernel.file(entry, kernel.judge(members, members.anchor.offset_to(site.position), site.kind),
                writers, team);
  }
}

}  // namespace polmd
