// The neighbour list as pair kernels see it.
//
// Bonded atoms form *clusters* of up to three. The clusters are sorted in space, which gives each
// atom a *slot*. Every pair is listed from both sides, so each atom sums its own results: there are
// no atomics, and the order of every sum is fixed. A cluster has two rows of neighbours:
//  - the *far* row, whose pairs take a term's plainest formula;
//  - the *near* row, whose pairs may be scaled or damped.
#pragma once

#include <cstdint>
#include <type_traits>

#include "physics/scalar.hpp"
#include "physics/vector.hpp"

namespace polmd {

inline constexpr int cluster_size = 3;

struct alignas(8) Cluster {
  int first_slot, count;

  /// Members beyond the count repeat the last, and pair with nothing.
  POLMD_INLINE int slot(int member) const { return first_slot + lesser(member, count - 1); }
};

/// An array element that a GPU thread loads in whole pieces of up to 16 bytes.
template <class Value>
struct alignas(sizeof(Value) > 8 ? 16 : sizeof(Value)) Padded : Value {};

/// In mixed precision a coordinate is a whole number of a small unit, modulo 2³². The difference of
/// two neighbours is then exact, however large the system is.
template <class Real>
using Coordinate = std::conditional_t<std::is_same_v<Real, float>, std::uint32_t, double>;

template <class Real>
struct alignas(16) Site {
  Vec3<Coordinate<Real>> position;
  int kind;  ///< indexes the term's tables of pair parameters
};

/// A neighbour of a cluster: its slot, its periodic image, and a bit for each member that it pairs
/// with.
struct FarEntry {
  static constexpr std::uint32_t all_members = (1U << cluster_size) - 1;
  std::uint32_t word;

  POLMD_INLINE int mask() const { return static_cast<int>(word & all_members); }
  POLMD_INLINE bool lists(int member) const { return (word & 1U << member) != 0; }
};

struct alignas(8) NearEntry {
  FarEntry pairs;
  std::uint32_t scalings;  ///< a byte for each member: the index of its pair's scale factors

  POLMD_INLINE int scaling(int member) const {
    return static_cast<int>(scalings >> 8 * member & 255);
  }
};

POLMD_INLINE NearEntry with_scalings(FarEntry entry) {
  return {entry, 0};
}
POLMD_INLINE NearEntry with_scalings(NearEntry entry) {
  return entry;
}

/// Few atoms can have many images, and many atoms need few.
struct EntryFormat {
  int slot_shift;

  POLMD_INLINE FarEntry pack(int slot, int image, int mask) const {
    return {static_cast<std::uint32_t>(slot) << slot_shift | image << cluster_size | mask};
  }
  /// Of the word of an entry, or of a vector of them.
  template <class Word>
  POLMD_INLINE Word slot(const Word& word) const {
    return word >> slot_shift;
  }
  template <class Word>
  POLMD_INLINE Word image(const Word& word) const {
    return (word & ((1U << slot_shift) - 1)) >> +cluster_size;
  }
};

/// The capacity of a row is a multiple of this.
inline constexpr int row_granule = 16;

/// Rows of entries, each with room for `capacity`.
template <class Entry>
struct Rows {
  Entry* entries;
  int* lengths;
  int capacity;
  int* longest;  ///< the length that did not fit, if any

  POLMD_INLINE Entry* operator[](int row) const {
    return entries + static_cast<std::int64_t>(row) * capacity;
  }
};

template <class Real>
struct PairList {
  int cluster_count;
  const Cluster* clusters;
  const Site<Real>* sites;
  const Site<Real>* images;  ///< the translation of each periodic image
  const Real* unit;          ///< of a coordinate, Å
  Real cutoff_squared;
  EntryFormat format;
  Rows<FarEntry> far;
  Rows<NearEntry> near;

  /// Where a cluster's members and neighbours are, relative to its first member.
  struct Anchor {
    Vec3<Coordinate<Real>> position;
    Real unit;

    /// Å
    POLMD_INLINE Vec3<Real> offset_to(const Vec3<Coordinate<Real>>& other) const {
      if constexpr (std::is_same_v<Real, float>) {
        return unit * convert<float>(convert<std::int32_t>(other - position));
      } else {
        return other - position;
      }
    }
  };

  POLMD_INLINE Site<Real> neighbor(FarEntry entry) const {
    const Site<Real> site = sites[format.slot(entry.word)];
    const Site<Real> image = images[format.image(entry.word)];
    return {site.position + image.position, site.kind};
  }
};

/// The members of a cluster, or some of them from `first` on.
template <class Real, int count = cluster_size>
struct ClusterMembers {
  typename PairList<Real>::Anchor anchor;
  Vec3<Real> offsets[count];  ///< from the anchor, Å
  int kinds[count];

  POLMD_INLINE ClusterMembers(const PairList<Real>& list, const Cluster& cluster, int first = 0)
      : anchor{list.sites[cluster.first_slot].position, *list.unit} {
    POLMD_UNROLL
    for (int member = 0; member < count; ++member) {
      const Site<Real> site = list.sites[cluster.slot(first + member)];
      offsets[member] = anchor.offset_to(site.position);
      kinds[member] = site.kind;
    }
  }
};

/// An entry of a table as a `Result`. The CPU back end overloads this for a batch of indices.
template <class Result, class Value>
POLMD_INLINE Result look_up(const Value* table, int /*size*/, int index) {
  const Value entry = table[static_cast<unsigned>(index)];  // in one load, with its padding
  return entry;
}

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

  /// The entry of a table with a row and a column for each kind.
  template <class Result, class Value>
  POLMD_INLINE Result of_kinds(const Value* table, int kind_count) const {
    if constexpr (std::is_same_v<Lanes, int>) {
      return look_up<Result>(table, kind_count * kind_count, own_kind * kind_count + kind);
    } else {
      return look_up<Result>(table + own_kind * kind_count, kind_count, kind);
    }
  }

  /// 1 for a lane that holds a pair, unless the factor is 0.
  POLMD_INLINE T count(const T& factor) const {
    return select(inverse_distance * factor != T(0), T(1), T(0));
  }
};

/// What a pair kernel reads of a slot if the kinds of a pair tell it all.
template <class T>
struct NoValues {};

/// A kernel that a back end runs over a `PairList<Real> list`. For any scalar or batch T it has
///
///     Atom<T>                 what it reads of a slot, from `const Padded<Atom<Real>>* atoms`
///     Sums<T>                 what it adds up for a slot
///     far(own, other, pair, sums), near(own, other, pair, sums)
///     store(slot, sums)       which may return a `Sum` for `finish`, as in any other kernel
///
/// Both structs hold only T's. `visits_far` is false for a kernel with no `far`, and `heavy` is
/// true if registers can hold only one member of a cluster at a time.
template <class Kernel>
concept PairKernel = requires(const Kernel& kernel) {
  kernel.list;
  Kernel::visits_far;
};

}  // namespace polmd
