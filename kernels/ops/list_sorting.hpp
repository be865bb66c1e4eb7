// Decides when a neighbour list is out of date, and sorts the atoms for a new one.
#pragma once

#include <cmath>
#include <cstdint>

#include "ops/algorithms.hpp"
#include "ops/pair_list.hpp"
#include "ops/status.hpp"
#include "physics/lattice.hpp"

namespace polmd {

/// An atom that acts from r_parent + factor (r − r_parent).
struct Reduction {
  int parent;
  double factor;
};

/// The points between which a term measures its distances.
struct SitePositions {
  const Vec3d* positions;
  const Reduction* reductions;  ///< null if the sites are the atoms
  const Lattice* lattice;
  bool bonds_wrap;

  /// From one atom to another of its molecule.
  POLMD_INLINE Vec3d arm(int from, int to) const {
    const Vec3d r = positions[to] - positions[from];
    return bonds_wrap ? lattice->image(r) : r;
  }

  POLMD_INLINE Vec3d operator[](int atom) const {
    if (reductions == nullptr) return positions[atom];
    const Reduction reduction = reductions[atom];
    return positions[atom] + (1 - reduction.factor) * arm(atom, reduction.parent);
  }
};

/// A list is a pure function of its reference positions and lattice.
struct ListReference {
  Vec3d* positions;
  Lattice* lattice;
};

struct ListFlags {
  int outdated;  ///< the reference must become the present
  int unbuilt;   ///< the rows do not match the reference
};

/// What fixed-point coordinates allow for between two atoms of a cluster, Å.
inline constexpr double longest_cluster = 30;

/// A list holds the pairs within cutoff + buffer, so it is complete until a site has moved half the
/// buffer, less what a strain of the cell has used up.
template <class Real>
struct CheckList {
  static constexpr const char* stage = "list check";
  int count;
  SitePositions sites;
  ListReference reference;
  double cutoff, buffer;
  ListFlags* flags;
  Real* unit;
  Status* status;

  struct Sum {
    float moved = 0, extent = 0;  // the largest, squared, Å²

    POLMD_INLINE void merge(const Sum& other) {
      moved = greater(moved, other.moved);
      extent = greater(extent, other.extent);
    }
  };

  POLMD_INLINE Sum operator()(int atom) const {
    const Vec3d now = sites[atom];
    if (!(dot(now, now) < 1e16)) {
      status->raise(Fault::not_finite, atom);
      return {INFINITY, INFINITY};
    }
    const Vec3d moved = now - strained(reference.positions[atom]);
    const Vec3d extent = now - sites.positions[0];
    if (std::is_same_v<Real, float> && !std::isfinite(cutoff) &&
        dot(extent, extent) > widest_system * widest_system) {
      status->raise(Fault::too_far_apart, atom);
    }
    return {static_cast<float>(dot(moved, moved)), static_cast<float>(dot(extent, extent))};
  }

  POLMD_INLINE void finish(const Sum& sum) const {
    if (!std::isfinite(sum.extent)) {
      flags->unbuilt = 0;
      return;
    }
    double strain = 0;  // its Frobenius norm bounds the shrinking of any distance
    POLMD_UNROLL
    for (int axis = 0; axis < 3; ++axis) {
      Vec3d direction{};
      direction[axis] = 1;
      const Vec3d change = strained(direction) - direction;
      strain += dot(change, change);
    }
    if (std::isfinite(cutoff) &&
        2 * std::sqrt(sum.moved) + std::sqrt(strain) * (cutoff + buffer) > buffer) {
      flags->outdated = 1;
    }
    flags->unbuilt |= flags->outdated;

    // No neighbour is further than this from the first atom of the cluster that lists it.
    const double reach =
        lesser(cutoff + 4 * buffer + longest_cluster,
               sites.lattice->periodic() ? INFINITY : 2.0 * std::sqrt(sum.extent) + 1);
    *unit = std::is_same_v<Real, float> ? std::ldexp(Real(1), std::ilogb(reach) - 30) : 1;
  }

 private:
  static constexpr double widest_system = 3e4;  // Å, at which the unit is 3e-5 Å

  /// Where a point of the reference goes if it keeps its fractions of the cell.
  POLMD_INLINE Vec3d strained(const Vec3d& r) const {
    const Lattice& then = *reference.lattice;
    return r + (then.reciprocal * r) * Mat3d{sites.lattice->vectors.x - then.vectors.x,
                                             sites.lattice->vectors.y - then.vectors.y,
                                             sites.lattice->vectors.z - then.vectors.z};
  }
};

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
