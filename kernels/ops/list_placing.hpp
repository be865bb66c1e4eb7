// What a neighbour list does at every evaluation: it follows the atoms and, if its term visits it
// many times, drops the pairs of the buffer.
#pragma once

#include <cmath>

#include "ops/list_building.hpp"

namespace polmd {

/// Brings the sites and the translations of the images up to date.
template <class Real>
struct PlaceSites {
  static constexpr const char* stage = "list check";
  int count;  ///< of the atoms or of the images, whichever are more
  int atom_count;
  SitePositions positions;
  const int* slots;
  const int* kinds;
  const Vec3i* cells;
  ImageRange range;
  const Real* unit;
  Site<Real>* sites;
  Site<Real>* images;

  POLMD_INLINE void operator()(int item) const {
    const Mat3d& vectors = positions.lattice->vectors;
    if (item < atom_count) {
      const Vec3d home = positions[item] - convert<double>(cells[item]) * vectors;
      sites[slots[item]] = {coordinates(home), kinds[item]};
    }
    if (item < range.count()) {
      images[item] = {coordinates(convert<double>(range.image(item)) * vectors), 0};
    }
  }

 private:
  POLMD_INLINE Vec3<Coordinate<Real>> coordinates(const Vec3d& r) const {
    if constexpr (std::is_same_v<Real, float>) {
      const Vec3d units = static_cast<double>(1 / *unit) * r;
      return convert<std::uint32_t>(
          Vec3<long long>{std::llrint(units.x), std::llrint(units.y), std::llrint(units.z)});
    } else {
      return r;
    }
  }
};

/// Keeps the pairs inside the cutoff, and moves the close ones from the far rows to the near rows.
template <class Real>
struct PruneList {
  static constexpr const char* stage = "list pruning";
  static constexpr int team_size = 32;
  int count;
  PairList<Real> list;
  const Real* close_squared;  ///< Å², for each pair of kinds; at most the cutoff
  int kind_count;
  Rows far, near;
  Status* status;

  template <class Team>
  POLMD_INLINE void operator()(int row, const Team& team) const {
    const Cluster cluster = list.clusters[row];
    if (cluster.count == 0) return;
    Members members;
    POLMD_UNROLL
    for (int member = 0; member < cluster_size; ++member) {
      const int slot = list.slot_of(cluster, member);
      members.offsets[member] = list.member_offset(cluster, member);
      members.close_squared[member] = close_squared + list.sites[slot].kind * kind_count;
      members.lengths[member] = list.near.lengths[slot];
      for (int place = team.lane; member < cluster.count && place < members.lengths[member];
           place += Team::size) {
        near[slot][place] = list.near[slot][place];
      }
    }
    const int length = sift(row, cluster, members, team);
    if (team.lane != 0) return;
    close_row(far, row, length, status);
    POLMD_UNROLL
    for (int member = 0; member < cluster_size; ++member) {
      if (member < cluster.count) {
        close_row(near, cluster.first_slot + member, members.lengths[member], status);
      }
    }
  }

 private:
  struct Members {
    Vec3<Real> offsets[cluster_size];
    const Real* close_squared[cluster_size];
    int lengths[cluster_size];  // of the near rows
  };

  /// Returns the length of the far row.
  template <class Team>
  POLMD_INLINE int sift(int row, const Cluster& cluster, Members& members, const Team& team) const {
    const Site<Real> anchor = list.sites[cluster.first_slot];
    const Real unit = *list.unit;
    const int candidates = list.far.lengths[row];
    int length = 0;
    for (int base = 0; base < candidates; base += Team::size) {
      const std::uint32_t entry =
          base + team.lane < candidates ? list.far[row][base + team.lane] : 0;
      const Site<Real> site = list.sites[list.format.slot(entry)];
      const Vec3<Real> offset = unit * list.offset(anchor, site, entry);
      int inside = 0;
      int close = 0;
      POLMD_UNROLL
      for (int member = 0; member < cluster_size; ++member) {
        const Vec3<Real> r = offset - members.offsets[member];
        inside |= dot(r, r) <= list.cutoff_squared ? 1 << member : 0;
        close |= dot(r, r) < members.close_squared[member][site.kind] ? 1 << member : 0;
      }
      close &= list.format.tag(entry);
      inside &= list.format.tag(entry) & ~close;
      keep(far, row, list.format.with_tag(entry, inside), inside != 0, length, team);
      if (!team.any(close != 0)) continue;
      POLMD_UNROLL
      for (int member = 0; member < cluster_size; ++member) {
        keep(near, cluster.first_slot + member, list.format.with_tag(entry, 0),
             (close >> member & 1) != 0, members.lengths[member], team);
      }
    }
    return length;
  }

  template <class Team>
  POLMD_INLINE static void keep(const Rows& rows, int row, std::uint32_t entry, bool wanted,
                                int& length, const Team& team) {
    const int place = team.append(wanted, length);
    if (wanted && place < rows.capacity) rows[row][place] = entry;
  }
};

}  // namespace polmd
