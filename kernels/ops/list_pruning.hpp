#pragma once

#include <type_traits>

#include "ops/list_building.hpp"

namespace polmd {

/// Keeps the pairs inside the cutoff, and moves the neighbours that are close to any member of a
/// cluster from its far row to its near row. The closest are listed once more, for the
/// preconditioner. Each back end has its own `sift`, which has every entry of a row judged and
/// filed.
template <class Real>
struct PruneList {
  static constexpr const char* stage = "list pruning";
  static constexpr int team_size = 32;
  int count;
  PairList<Real> list;
  const Real* close_squared;  ///< Å², for each pair of kinds
  int kind_count;
  Real closest_squared;  ///< Å², at most any of those
  Rows<FarEntry> far;
  Rows<NearEntry> near, closest;
  Status* status;

  struct Writers {
    RowWriter<FarEntry> far;
    RowWriter<NearEntry> near, closest;
  };

  /// On a neighbour, or on a batch of them.
  template <class T>
  struct Verdict {
    T inside;  ///< as a whole number, a bit for each member within the cutoff
    T margin;  ///< by which it is not close to any member, Å²
    T least;   ///< squared distance
  };

  template <class Team>
  POLMD_INLINE void operator()(int row, const Team& team) const {
    const ClusterMembers<Real> members(list, list.clusters[row]);
    Writers writers{{far, row}, {near, row}, {closest, row}};
    sift(*this, list.near, row, members, writers, team);
    sift(*this, list.far, row, members, writers, team);
    if (team.lane != 0) return;
    writers.far.close(status);
    writers.near.close(status);
    writers.closest.close(status);
  }

  template <class T, class Lanes>
  POLMD_INLINE Verdict<T> judge(const ClusterMembers<Real>& members, const Vec3<T>& offset,
                                const Lanes& kind) const {
    Verdict<T> verdict{T(0), T(1), T(closest_squared + 1)};
    POLMD_UNROLL
    for (int member = 0; member < cluster_size; ++member) {
      const Vec3<T> r = offset - convert<T>(members.offsets[member]);
      const T squared = dot(r, r);
      const T close =
          look_up<T>(close_squared + members.kinds[member] * kind_count, kind_count, kind);
      verdict.inside += select(squared <= T(list.cutoff_squared), T(1 << member), T(0));
      verdict.margin = lesser(verdict.margin, squared - close);
      verdict.least = lesser(verdict.least, squared);
    }
    return verdict;
  }

  /// A scaled entry is near at any distance.
  template <class Entry, class Team>
  POLMD_INLINE void file(const Entry& listed, const Verdict<Real>& verdict, Writers& writers,
                         const Team& team) const {
    NearEntry entry = with_scalings(listed);
    entry.pairs.word &= ~FarEntry::all_members | static_cast<int>(verdict.inside);
    const bool kept = entry.pairs.mask() != 0;
    const bool close = std::is_same_v<Entry, NearEntry> || verdict.margin <= 0;
    writers.far.append(kept && !close, entry.pairs, team);
    if (!team.any(close)) return;
    writers.near.append(kept && close, entry, team);
    writers.closest.append(kept && (verdict.least <= closest_squared), entry, team);
  }
};

}  // namespace polmd
