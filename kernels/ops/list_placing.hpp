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
/// cluster from its far row to its near row.
template <class Real>
struct PruneList {
  static constexpr const char* stage = "list pruning";
  static constexpr int team_size = 32;
  int count;
  PairList<Real> list;
  const Real* close_squared;  ///< Å², for each pair of kinds; at most the cutoff
  int kind_count;
  Rows<FarEntry> far;
  Rows<NearEntry> near;
  Status* status;

  template <class Team>
  POLMD_INLINE void operator()(int row, const Team& team) const {
    RowWriter<FarEntry> far_row{far, row};
    RowWriter<NearEntry> near_row{near, row};
    const int scaled = list.near.lengths[row];
    for (int place = team.lane; place - team.lane < scaled; place += Team::size) {
      near_row.append(place < scaled, list.near[row][lesser(place, scaled - 1)], team);
    }

    const ClusterMembers<Real> members(list, list.clusters[row]);
    const FarEntry* entries = list.far[row];
    const int length = list.far.lengths[row];
    FarEntry next = team.lane < length ? entries[team.lane] : FarEntry{};
    for (int place = team.lane; place - team.lane < length; place += Team::size) {
      FarEntry entry = next;
      next = place + Team::size < length ? entries[place + Team::size] : FarEntry{};
      const Site<Real> site = list.neighbor(entry);
      const Vec3<Real> offset = members.anchor.offset_to(site.position);
      bool close = false;
      POLMD_UNROLL
      for (int member = 0; member < cluster_size; ++member) {
        const Vec3<Real> r = offset - members.offsets[member];
        entry.word &= dot(r, r) <= list.cutoff_squared ? ~0U : ~(1U << member);
        close |= dot(r, r) < close_squared[static_cast<unsigned>(members.kinds[member] * kind_count + site.kind)];
      }
      far_row.append(entry.mask() != 0 && !close, entry, team);
      near_row.append(entry.mask() != 0 && close, {entry, 0}, team);
    }
    if (team.lane != 0) return;
    far_row.close(status);
    near_row.close(status);
  }
};

}  // namespace polmd
