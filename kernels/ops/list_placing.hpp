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

/// Keeps the pairs inside the cutoff, and moves the neighbours that are close to any member of a
/// cluster from its far row to its near row. The closest are listed once more, for the
/// preconditioner.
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

    POLMD_INLINE void close(Status* status) const {
      far.close(status);
      near.close(status);
      closest.close(status);
    }
  };

  template <class Team>
  POLMD_INLINE void operator()(int row, const Team& team) const {
    const ClusterMembers<Real> members(list, list.clusters[row]);
    Writers writers{{far, row}, {near, row}, {closest, row}};
    sift(list.near, row, members, writers, team);
    sift(list.far, row, members, writers, team);
    if (team.lane == 0) writers.close(status);
  }

 private:
  template <class Entry, class Team>
  POLMD_INLINE void sift(const Rows<Entry>& rows, int row, const ClusterMembers<Real>& members,
                         Writers& writers, const Team& team) const {
    const Entry* entries = rows[row];
    const int length = rows.lengths[row];
    Entry next = team.lane < length ? entries[team.lane] : Entry{};
    for (int place = team.lane; place - team.lane < length; place += Team::size) {
      rows.prefetch_next(row, place);
      NearEntry entry = with_scalings(next);
      next = place + Team::size < length ? entries[place + Team::size] : Entry{};
      const Site<Real> site = list.neighbor(entry.pairs);
      const Vec3<Real> offset = members.anchor.offset_to(site.position);
      bool close = std::is_same_v<Entry, NearEntry>;
      Real least = closest_squared + 1;
      POLMD_UNROLL
      for (int member = 0; member < cluster_size; ++member) {
        const Vec3<Real> r = offset - members.offsets[member];
        const auto kinds = static_cast<unsigned>(members.kinds[member] * kind_count + site.kind);
        entry.pairs.word &= ~(static_cast<unsigned>(dot(r, r) > list.cutoff_squared) << member);
        close |= dot(r, r) <= close_squared[kinds];
        least = lesser(least, dot(r, r));
      }
      const bool kept = entry.pairs.mask() != 0;
      writers.far.append(kept && !close, entry.pairs, team);
      if (!team.any(kept && close)) continue;
      writers.near.append(kept && close, entry, team);
      writers.closest.append(kept && least <= closest_squared, entry, team);
    }
  }
};

}  // namespace polmd
