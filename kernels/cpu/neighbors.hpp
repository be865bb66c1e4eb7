#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <utility>

#include "cpu/batch.hpp"
#include "ops/pair_list.hpp"

namespace polmd {

/// Rows are read in order, but the gaps between them defeat the processor's own prefetching.
template <class Entry>
POLMD_INLINE void prefetch_next_row(const Rows<Entry>& rows, int row, int place) {
  __builtin_prefetch(rows[row + 1] + place);
}

/// A batch of entries from a row, and where their neighbours are.
template <class Real>
struct Neighbors {
  using T = Batch<Real>;
  static constexpr int width = Indices<Real>::width;
  using Integers = simd::Vector<std::uint32_t, width>;

  Integers words, scalings{};  ///< 0 in the lanes beyond the row
  Indices<Real> slots, kinds;
  Vec3<T> offset;  ///< from the anchor, Å

  /// Rows have room for a whole number of batches, so a load never leaves its row.
  template <class Entry>
  POLMD_INLINE Neighbors(const PairList<Real>& list, const typename PairList<Real>::Anchor& anchor,
                         const Entry* entries, int count) {
    static_assert(row_granule % width == 0);
    constexpr std::make_integer_sequence<int, width> lanes;
    std::array<Integers, sizeof(Entry) / sizeof(std::uint32_t)> loaded;
    std::memcpy(loaded.data(), entries, sizeof loaded);
    words = loaded[0];
    const auto present = lane_numbers(lanes) < static_cast<std::uint32_t>(count);
    if constexpr (std::is_same_v<Entry, NearEntry>) {
      words = simd::alternate<width, 0>(loaded[0], loaded[1], lanes);
      scalings = present ? simd::alternate<width, 1>(loaded[0], loaded[1], lanes) : 0;
    }
    words = present ? words : 0;
    slots = {list.format.slot(words)};

    // The words of a site pass through batches of `Real` as mere bits.
    const auto sites = gather<std::array<T, 4>>(list.sites, slots);
    const auto shifts =
        look_up<std::array<T, 3>>(list.images, 1 << (list.format.slot_shift - cluster_size),
                                  Indices<Real>{list.format.image(words)});
    using Coordinates = simd::Vector<Coordinate<Real>, width>;
    using Signed =
        simd::Vector<std::conditional_t<std::is_same_v<Real, float>, std::int32_t, double>, width>;
    POLMD_UNROLL
    for (int axis = 0; axis < 3; ++axis) {
      const Coordinates difference = std::bit_cast<Coordinates>(sites[axis]) +
                                     std::bit_cast<Coordinates>(shifts[axis]) -
                                     anchor.position[axis];
      offset[axis] = T(anchor.unit) * to_batch(std::bit_cast<Signed>(difference));
    }
    kinds = {__builtin_convertvector(std::bit_cast<simd::Vector<simd::Bits<Real>, width>>(sites[3]),
                                     Integers)};
  }

  POLMD_INLINE auto lists(int member) const {
    return to_batch(std::bit_cast<simd::Vector<int, width>>(words & 1U << member)) != T(0);
  }

  POLMD_INLINE Indices<Real> scaling(int member) const { return {scalings >> 8 * member & 255}; }

 private:
  template <int... lane>
  POLMD_INLINE static Integers lane_numbers(std::integer_sequence<int, lane...> /*lanes*/) {
    return Integers{lane...};
  }

  template <class Values>
  POLMD_INLINE static T to_batch(const Values& values) {
    return std::bit_cast<T>(__builtin_convertvector(values, simd::Vector<Real, width>));
  }
};

}  // namespace polmd
