// The neighbour list as pair kernels see it.
//
// Atoms are sorted in space into *slots*, and up to four consecutive slots form a *cluster*. Every
// pair is listed from both sides, so each atom sums its own results: there are no atomics, and the
// order of every sum is fixed. A pair is in one of two places:
//  - *far* pairs, in a row for each cluster, take a term's plainest formula;
//  - *near* pairs, in a row for each slot, may be scaled or damped.
#pragma once

#include <cstdint>
#include <type_traits>

#include "physics/scalar.hpp"
#include "physics/vector.hpp"

namespace polmd {

inline constexpr int cluster_size = 4;

struct Cluster {
  int first_slot, count;
};

/// An array element that a GPU thread loads in whole 16-byte pieces.
template <class Value>
struct alignas(16) Padded : Value {};

/// In mixed precision a coordinate is a whole number of a small unit, modulo 2³². The difference of
/// two neighbours is then exact, however large the system is.
template <class Real>
using Coordinate = std::conditional_t<std::is_same_v<Real, float>, std::uint32_t, double>;

template <class Real>
struct alignas(16) Site {
  Vec3<Coordinate<Real>> position;
  int kind;  ///< indexes the term's tables of pair parameters
};

/// One word of a row: the slot of the neighbour, its periodic image, and a tag. In a far row the
/// tag has a bit for each atom of the cluster that the neighbour pairs with; in a near row it is
/// the index of the pair's scale factors.
struct EntryFormat {
  int tag_bits, image_bits;

  POLMD_INLINE std::uint32_t pack(int slot, int image, int tag) const {
    return (static_cast<std::uint32_t>(slot) << image_bits | image) << tag_bits | tag;
  }
  POLMD_INLINE int slot(std::uint32_t entry) const {
    return static_cast<int>(entry >> (tag_bits + image_bits));
  }
  POLMD_INLINE int image(std::uint32_t entry) const {
    return static_cast<int>(entry >> tag_bits & ((1U << image_bits) - 1));
  }
  POLMD_INLINE int tag(std::uint32_t entry) const {
    return static_cast<int>(entry & ((1U << tag_bits) - 1));
  }
  POLMD_INLINE std::uint32_t with_tag(std::uint32_t entry, int tag) const {
    return entry >> tag_bits << tag_bits | tag;
  }
};

/// Rows of entries, each with room for `capacity`.
struct Rows {
  std::uint32_t* entries;
  int* lengths;
  int capacity;
  int* longest;  ///< the length that did not fit, if any

  POLMD_INLINE std::uint32_t* operator[](int row) const {
    return entries + static_cast<std::int64_t>(row) * capacity;
  }
};

template <class Real>
struct PairList {
  int cluster_count;  ///< some at the end may be empty
  const Cluster* clusters;
  const Site<Real>* sites;
  const Site<Real>* images;  ///< the translation of each periodic image
  const Real* unit;          ///< of a coordinate, Å
  Real cutoff_squared;
  EntryFormat format;
  Rows far, near;

  /// From an atom to the neighbour of an entry, in units of a coordinate.
  POLMD_INLINE Vec3<Real> offset(const Site<Real>& from, const Site<Real>& to,
                                 std::uint32_t entry) const {
    return signed_offset(to.position + images[format.image(entry)].position - from.position);
  }

  POLMD_INLINE static Vec3<Real> signed_offset(const Vec3<Coordinate<Real>>& difference) {
    if constexpr (std::is_same_v<Real, float>) {
      return convert<float>(convert<std::int32_t>(difference));
    } else {
      return difference;
    }
  }

  /// A cluster's atom relative to its first, Å. Spare members repeat the last.
  POLMD_INLINE Vec3<Real> member_offset(const Cluster& cluster, int member) const {
    return *unit * signed_offset(sites[slot_of(cluster, member)].position -
                                 sites[cluster.first_slot].position);
  }

  POLMD_INLINE static int slot_of(const Cluster& cluster, int member) {
    return cluster.first_slot + lesser(member, cluster.count - 1);
  }
};

/// One pair for a GPU thread, or a batch of pairs that share their first atom on the CPU. A lane
/// that holds no pair has distance 1 and inverse distance 0, for which formulas must yield nothing.
template <class T, class Lanes>
struct Pair {
  Vec3<T> r;  ///< from the atom to its neighbour, Å
  T distance, inverse_distance;
  int own_kind;
  Lanes kind;     ///< of the neighbour
  Lanes scaling;  ///< of a near pair

  template <class Mask>
  POLMD_INLINE static Pair make(const Vec3<T>& r, const Mask& listed, Element<T> cutoff_squared,
                                int own_kind, const Lanes& kind, const Lanes& scaling) {
    const T squared = dot(r, r);
    const auto holds = listed && squared <= T(cutoff_squared);
    const T inverse = select(holds, inverse_sqrt(squared), T(0));
    return {r, select(holds, squared * inverse, T(1)), inverse, own_kind, kind, scaling};
  }

  /// 1 for a lane that holds a pair, unless the factor is 0.
  POLMD_INLINE T count(const T& factor) const {
    return select(inverse_distance * factor != T(0), T(1), T(0));
  }
};

/// An array element as a `Result`. The CPU back end overloads this for a batch of indices.
template <class Result, class Value>
POLMD_INLINE Result gather(const Value* array, int index) {
  return array[index];
}

/// A kernel that a back end runs over a `PairList<Real> list`. For any scalar or batch T it has
///
///     Atom<T>                 what it reads of a slot, from `const Padded<Atom<Real>>* atoms`
///     Sums<T>                 what it adds up for a slot
///     far(own, other, pair, sums), near(own, other, pair, sums)
///     store(slot, sums)       which may return a `Sum` for `finish`, as in any other kernel
///
/// Both structs hold only T's. `visits_far` is false for a kernel with no `far`, and `heavy` is
/// true if a GPU thread has no registers to spare for four atoms.
template <class Kernel>
concept PairKernel = requires(const Kernel& kernel) {
  kernel.list;
  Kernel::visits_far;
};

}  // namespace polmd
