// Decides when a neighbour list is out of date, and sorts the atoms for a new one.
#pragma once

#include <cmath>
#include <cstdint>

#include "ops/algorithms.hpp"
#include "ops/pair_list.hpp"
#include "ops/status.hpp"
#include "physics/hilbert.hpp"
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

/// A list holds the pairs within cutoff + buffer, so it is complete until a site has moved half the
/// buffer, less what a strain of the cell has used up.
template <class Real>
struct CheckList {
  static constexpr const char* stage = "list check";
  int count;
  SitePositions sites;
  ListReference reference;
  double cutoff, buffer;
  Vec3i bin_counts;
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
    const Mat3d& cell = sites.lattice->vectors;
    const double reach = sites.lattice->periodic()
                             ? cutoff + 4 * buffer + norm(cell.x) / bin_counts.x +
                                   norm(cell.y) / bin_counts.y + norm(cell.z) / bin_counts.z
                             : 2.0 * std::sqrt(sum.extent) + 1;
    *unit = std::is_same_v<Real, float> ? std::ldexp(Real(1), std::ilogb(reach) - 30) : 1;
  }

 private:
  /// Where a point of the reference goes if it keeps its fractions of the cell.
  POLMD_INLINE Vec3d strained(const Vec3d& r) const {
    const Lattice& then = *reference.lattice;
    return r + (then.reciprocal * r) * Mat3d{sites.lattice->vectors.x - then.vectors.x,
                                             sites.lattice->vectors.y - then.vectors.y,
                                             sites.lattice->vectors.z - then.vectors.z};
  }
};

/// Divides space into bins of a few dozen atoms. Without a cell the bins fill a fixed box, and the
/// outermost ones reach to infinity.
struct Bins {
  static constexpr int curve_bits = 3;  // an edge of a bin, for the order inside it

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

/// Renews the reference if it is out of date, and gives each atom its key for the sort.
struct KeyAtoms {
  static constexpr const char* stage = "list build";
  int count;
  SitePositions sites;
  ListReference reference;
  const ListFlags* flags;
  Bins bins;
  Vec3i* cells;  ///< the whole cells by which each atom lies outside the home cell
  std::uint32_t* keys;
  int* atoms;

  POLMD_INLINE void operator()(int atom) const {
    const bool renew = flags->outdated != 0;
    const Lattice& lattice = renew ? *sites.lattice : *reference.lattice;
    if (renew) reference.positions[atom] = sites[atom];
    if (renew && atom == 0) *reference.lattice = lattice;

    Vec3i bin{};
    Vec3i inside{};
    POLMD_UNROLL
    for (int axis = 0; axis < 3; ++axis) {
      const double fraction =
          dot(bins.normal(lattice, axis), reference.positions[atom] - bins.corner);
      const double cell = lattice.periodic() ? std::floor(fraction) : 0;
      const double steps = bins.counts[axis] << Bins::curve_bits;
      const auto step =
          static_cast<int>(greater(0.0, lesser((fraction - cell) * steps, steps - 1)));
      cells[atom][axis] = static_cast<int>(cell);
      bin[axis] = step >> Bins::curve_bits;
      inside[axis] = step - (bin[axis] << Bins::curve_bits);
    }
    keys[atom] = bins.index(bin) << 3 * Bins::curve_bits | hilbert_index<Bins::curve_bits>(inside);
    atoms[atom] = atom;
  }
};

/// Finds the slots of each bin, and of one more that is empty. No cluster spans two bins.
struct FindBins {
  static constexpr const char* stage = "list build";
  int count, atom_count;
  const std::uint32_t* sorted_keys;
  int* first_slots;
  int* cluster_counts;

  POLMD_INLINE void operator()(int bin) const {
    first_slots[bin] = first_slot(bin);
    cluster_counts[bin] =
        (first_slot(bin + 1) - first_slots[bin] + cluster_size - 1) / cluster_size;
  }

 private:
  POLMD_INLINE int first_slot(std::uint32_t bin) const {
    return count_below(sorted_keys, atom_count, bin << 3 * Bins::curve_bits);
  }
};

/// A site of the reference, moved into the home cell.
struct alignas(16) ReferenceSite {
  Vec3<float> position;
  int atom;
};

/// Fills in the slots and the clusters, of which the spare ones stay empty.
struct FillSlots {
  static constexpr const char* stage = "list build";
  int count;
  int cluster_count, bin_count;
  ListReference reference;
  const Vec3i* cells;
  const int* atoms;
  const int* first_slots;
  const int* first_clusters;
  Vec3d corner;
  int* slots;
  ReferenceSite* reference_sites;
  Cluster* clusters;

  POLMD_INLINE void operator()(int item) const {
    fill_slot(item);
    if (item < cluster_count) fill_cluster(item);
  }

 private:
  POLMD_INLINE void fill_slot(int slot) const {
    const int atom = atoms[slot];
    const Vec3d shift = convert<double>(cells[atom]) * reference.lattice->vectors;
    slots[atom] = slot;
    reference_sites[slot] = {convert<float>(reference.positions[atom] - shift - corner), atom};
  }

  POLMD_INLINE void fill_cluster(int cluster) const {
    const int bin = count_below(first_clusters, bin_count + 1, cluster + 1) - 1;
    clusters[cluster] = {0, 0};
    if (bin == bin_count) return;
    const int first = first_slots[bin] + (cluster - first_clusters[bin]) * cluster_size;
    clusters[cluster] = {first, lesser(first_slots[bin + 1] - first, +cluster_size)};
  }
};

}  // namespace polmd
