// Sorts the clusters in space for a new neighbour list.
#pragma once

#include <cmath>
#include <cstdint>

#include "ops/algorithms.hpp"
#include "ops/list_checking.hpp"
#include "ops/pair_list.hpp"

namespace polmd {

/// Divides space into columns, and those into thin bins along z. Without a cell the bins fill a
/// fixed box, and the outermost ones reach to infinity.
struct Bins {
  Vec3i counts;
  Vec3d corner, inverse_edges;  ///< of that box

  POLMD_INLINE int total() const { return counts.x * counts.y * counts.z; }
  POLMD_INLINE int index(const Vec3i& bin) const {
    return (bin.x * counts.y + bin.y) * counts.z + bin.z;
  }

  /// Its product with r − corner runs from 0 to 1 across the bins along an axis.
  POLMD_INLINE Vec3d normal(const Lattice& lattice, int axis) const {
    Vec3d result = lattice.reciprocal[axis];
    result[axis] += inverse_edges[axis];
    return result;
  }
};

/// The atoms of a cluster, in input order.
struct ClusterAtoms {
  int atoms[cluster_size];
  int count;
};

/// Renews the reference if it is out of date, and finds the bin of each cluster.
struct BinClusters {
  static constexpr const char* stage = "list build";
  int count;
  const ClusterAtoms* clusters;
  SitePositions sites;
  ListReference reference;
  ListFlags* flags;
  Bins bins;
  Vec3i* cells;  ///< the whole cells by which each atom is moved to bring its cluster home
  std::uint32_t* keys;
  int* indices;
  float* overhang;  ///< the furthest that an atom is from the centre of its cluster, Å
  bool fixed_point;
  Status* status;

  struct Sum {
    float overhang = 0;

    POLMD_INLINE void merge(const Sum& other) { overhang = greater(overhang, other.overhang); }
  };

  POLMD_INLINE Sum operator()(int index) const {
    const ClusterAtoms& cluster = clusters[index];
    const bool renew = flags->outdated != 0;
    const Lattice& lattice = renew ? *sites.lattice : *reference.lattice;
    for (int member = 0; renew && member < cluster.count; ++member) {
      reference.positions[cluster.atoms[member]] = sites[cluster.atoms[member]];
    }

    const Vec3d first = reference.positions[cluster.atoms[0]];
    Vec3d arms[cluster_size];
    Vec3d through_wall[cluster_size];
    Vec3d centre{};
    POLMD_UNROLL
    for (int member = 0; member < cluster_size; ++member) {
      const Vec3d arm =
          reference.positions[cluster.atoms[member < cluster.count ? member : 0]] - first;
      through_wall[member] = sites.bonds_wrap ? lattice.nearest_cell(arm) : Vec3d{};
      arms[member] = arm - through_wall[member] * lattice.vectors;
      centre += arms[member] / cluster.count;
    }

    Vec3d cell{};
    Vec3i bin{};
    POLMD_UNROLL
    for (int axis = 0; axis < 3; ++axis) {
      const double fraction = dot(bins.normal(lattice, axis), first + centre - bins.corner);
      const double along = bins.counts[axis];
      cell[axis] = lattice.periodic() ? std::floor(fraction) : 0;
      bin[axis] =
          static_cast<int>(greater(0.0, lesser((fraction - cell[axis]) * along, along - 1)));
    }
    keys[index] = bins.index(bin);
    indices[index] = index;

    Sum sum;
    POLMD_UNROLL
    for (int member = 0; member < cluster_size; ++member) {
      if (member < cluster.count)
        cells[cluster.atoms[member]] = convert<int>(cell + through_wall[member]);
      sum.merge({static_cast<float>(norm(arms[member] - centre))});
    }
    if (fixed_point && 2 * sum.overhang > longest_cluster)
      status->raise(Fault::too_far_apart, cluster.atoms[0]);
    return sum;
  }

  POLMD_INLINE void finish(const Sum& sum) const {
    if (flags->outdated != 0) *reference.lattice = *sites.lattice;
    *overhang = sum.overhang;
    *flags = {};
  }
};

/// The sizes of the clusters in their sorted order, whose running sum gives their first slots.
struct SizeClusters {
  static constexpr const char* stage = "list build";
  int count;
  const ClusterAtoms* clusters;
  const int* order;
  int* sizes;

  POLMD_INLINE void operator()(int row) const { sizes[row] = clusters[order[row]].count; }
};

/// A site of the reference, with its cluster moved into the home cell.
struct alignas(16) ReferenceSite {
  Vec3<float> position;
  int atom;
};

/// Gives each atom its slot, and finds the first slot of each bin and of one more that is empty.
struct FillSlots {
  static constexpr const char* stage = "list build";
  int count;  ///< of the clusters or of the bins, whichever are more
  int cluster_count;
  Bins bins;
  const ClusterAtoms* cluster_atoms;
  const int* order;
  const std::uint32_t* sorted_keys;
  const int* cluster_slots;  ///< the first of each, and then the number of atoms
  ListReference reference;
  const Vec3i* cells;
  int* slots;
  int* atoms;
  ReferenceSite* sites;
  Cluster* clusters;
  int* bin_slots;

  POLMD_INLINE void operator()(int item) const {
    if (item <= bins.total()) {
      bin_slots[item] = cluster_slots[count_below<std::uint32_t>(sorted_keys, cluster_count, item)];
    }
    if (item >= cluster_count) return;
    const ClusterAtoms& cluster = cluster_atoms[order[item]];
    clusters[item] = {cluster_slots[item], cluster.count};
    for (int member = 0; member < cluster.count; ++member) {
      const int atom = cluster.atoms[member];
      const int slot = cluster_slots[item] + member;
      const Vec3d shift = convert<double>(cells[atom]) * reference.lattice->vectors;
      slots[atom] = slot;
      atoms[slot] = atom;
      sites[slot] = {convert<float>(reference.positions[atom] - shift - bins.corner), atom};
    }
  }
};

}  // namespace polmd
