// SIMD batches, and how the structs of a kernel get into and out of them.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <numbers>
#include <type_traits>
#include <utility>
#include <xsimd/xsimd.hpp>

#include "cpu/backend.hpp"
#include "physics/scalar.hpp"

namespace polmd {

template <class Real>
using Batch = xsimd::batch<Real>;

namespace simd {

/// The compiler's own vectors, which shuffle in any pattern on any instruction set.
template <class Real, int lanes>
struct VectorOf {
  using Type [[gnu::vector_size(lanes * sizeof(Real))]] = Real;
};
template <class Real, int lanes>
using Vector = typename VectorOf<Real, lanes>::Type;

}  // namespace simd

/// An array index for each lane of a batch.
template <class Real>
struct Indices {
  static constexpr int width = Batch<Real>::size;
  simd::Vector<std::uint32_t, width> lanes;
};

namespace simd {

/// Joins `words` consecutive words from every `step`th address, in order.
template <class Real, int words, int count, int step>
POLMD_INLINE Vector<Real, words * count> join(const std::byte* const* addresses,
                                              std::size_t offset) {
  if constexpr (words == 1) {
    // g++ would join vectors of one word through memory, and wait for each store.
    return [&]<int... lane>(std::integer_sequence<int, lane...> /*lanes*/) {
      return Vector<Real, count>{*reinterpret_cast<const Real*>(addresses[lane] + offset)...};
    }(std::make_integer_sequence<int, count>{});
  } else if constexpr (count == 1) {
    Vector<Real, words> piece;
    std::memcpy(&piece, addresses[0] + offset, sizeof piece);
    return piece;
  } else {
    const auto low = join<Real, words, count / 2, step>(addresses, offset);
    const auto high = join<Real, words, count / 2, step>(addresses + count / 2 * step, offset);
    return [&]<int... lane>(std::integer_sequence<int, lane...> /*lanes*/) {
      return __builtin_shufflevector(low, high, lane...);
    }(std::make_integer_sequence<int, words * count>{});
  }
}

/// Within each group of `words` lanes: the even lanes of a and then of b, or the odd ones.
template <int words, int parity, class Values, int... lane>
POLMD_INLINE Values alternate(Values a, Values b, std::integer_sequence<int, lane...> /*lanes*/) {
  constexpr int width = sizeof...(lane);
  return __builtin_shufflevector(
      a, b,
      (lane / words * words + 2 * lane % words + parity + (2 * (lane % words) / words) * width)...);
}

/// Loads `words` consecutive words at each lane's address and turns them into one batch for each
/// word. Whole loads and shuffles are several times faster than a hardware gather of each word.
template <class Real, int words>
POLMD_INLINE void transpose(const std::byte* const* addresses, std::size_t offset,
                            Vector<Real, Indices<Real>::width>* batches) {
  constexpr int width = Indices<Real>::width;
  constexpr std::make_integer_sequence<int, width> lanes;
  std::array<Vector<Real, width>, words> rows;
  POLMD_UNROLL
  for (int row = 0; row < words; ++row) {
    rows[row] = join<Real, words, width / words, words>(addresses + row, offset);
  }
  POLMD_UNROLL
  for (int round = 1; round < words; round *= 2) {
    const auto before = rows;
    POLMD_UNROLL
    for (int row = 0; row < words / 2; ++row) {
      rows[row] = alternate<words, 0>(before[2 * row], before[2 * row + 1], lanes);
      rows[row + words / 2] = alternate<words, 1>(before[2 * row], before[2 * row + 1], lanes);
    }
  }
  POLMD_UNROLL
  for (int row = 0; row < words; ++row) batches[row] = rows[row];
}

template <class Real>
using Bits = std::conditional_t<std::is_same_v<Real, float>, std::uint32_t, std::uint64_t>;

/// How many parts make up a whole, which may be one of them or be empty.
template <class Part, class Whole>
inline constexpr int count_of = sizeof(Whole) / sizeof(Part);  // NOLINT(bugprone-sizeof-expression)

/// The batches of a struct that holds nothing else, in order.
template <class Real, class Struct>
using Words = std::array<Batch<Real>, count_of<Batch<Real>, Struct>>;

}  // namespace simd

/// exp(−x) = 2ⁿ exp(f), with |f| ≤ ln 2/2. Before AVX-512, xsimd's exp converts n lane by lane.
template <>
POLMD_INLINE Batch<double> decay(const Batch<double>& x) {
  using Bits = simd::Vector<std::uint64_t, Indices<double>::width>;
  // Adding it leaves a whole number in the lowest bits.
  constexpr double rounder = 0x1.8p52;
  // ln 2 in two parts, of which the first has an exact product with n.
  constexpr double ln2_high = 0x1.62e42feep-1;
  constexpr double ln2_low = 0x1.a39ef35793c76p-33;
  const Batch<double> exponent = -lesser(x, Batch<double>(700));
  const Batch<double> rounded = exponent * std::numbers::log2e + rounder;
  const Batch<double> n = rounded - rounder;
  const Batch<double> series =
      long_polynomial(exponent - n * ln2_high - n * ln2_low, 1, 1, 1.0 / 2, 1.0 / 6, 1.0 / 24,
                      1.0 / 120, 1.0 / 720, 1.0 / 5040, 1.0 / 40320, 1.0 / 362880, 1.0 / 3628800,
                      1.0 / 39916800, 1.0 / 479001600, 1.0 / 6227020800);
  return std::bit_cast<Batch<double>>(std::bit_cast<Bits>(series) +
                                      (std::bit_cast<Bits>(rounded) << 52));
}

/// The elements of an array of structs of `Real`s at the indices, as one struct of batches.
template <class Result, class Value, class Real>
POLMD_INLINE Result gather(const Value* array, const Indices<Real>& indices) {
  constexpr int width = Indices<Real>::width;
  constexpr int wanted = simd::count_of<Batch<Real>, Result>;
  constexpr int piece = std::min(sizeof(Value), std::size_t{16}) / sizeof(Real);
  Result result{};
  if constexpr (wanted > 0) {
    // Through memory, which is quicker than taking the lanes out of a register one by one.
    alignas(64) auto places = std::bit_cast<std::array<std::uint32_t, width>>(indices.lanes);
    asm("" : "+m"(places));
    const std::byte* addresses[width];
    POLMD_UNROLL
    for (int lane = 0; lane < width; ++lane) {
      addresses[lane] = reinterpret_cast<const std::byte*>(array + places[lane]);
    }
    simd::Vector<Real, width> batches[(wanted + piece - 1) / piece * piece];
    POLMD_UNROLL
    for (int word = 0; word < wanted; word += piece) {
      simd::transpose<Real, piece>(addresses, word * sizeof(Real), batches + word);
    }
    std::memcpy(static_cast<void*>(&result), batches, sizeof result);
  }
  return result;
}

/// Like `gather`. A table that fits two registers takes one permutation for each word instead,
/// which only g++ can express.
template <class Result, class Value, class Real>
POLMD_INLINE Result look_up(const Value* table, [[maybe_unused]] int size,
                            const Indices<Real>& indices) {
#if defined(__AVX512F__) && !defined(__clang__)
  constexpr int width = Indices<Real>::width;
  constexpr int stride = simd::count_of<Real, Value>;
  if (size * stride <= 2 * width) {
    simd::Vector<Real, width> halves[2];
    static_assert(sizeof halves <= readable_beyond);
    std::memcpy(halves, table, sizeof halves);
    const auto places =
        __builtin_convertvector(indices.lanes * stride, simd::Vector<simd::Bits<Real>, width>);
    simd::Words<Real, Result> batches;
    POLMD_UNROLL
    for (unsigned word = 0; word < batches.size(); ++word) {
      batches[word] =
          std::bit_cast<Batch<Real>>(__builtin_shuffle(halves[0], halves[1], places + word));
    }
    return std::bit_cast<Result>(batches);
  }
#endif
  return gather<Result>(table, indices);
}

/// One struct of `Real`s in every lane.
template <class Result, class Real, class Value>
POLMD_INLINE Result broadcast(const Value& value) {
  simd::Words<Real, Result> batches;
  POLMD_UNROLL
  for (std::size_t word = 0; word < batches.size(); ++word) {
    batches[word] = reinterpret_cast<const Real*>(&value)[word];
  }
  return std::bit_cast<Result>(batches);
}

/// The sum of the lanes of a vector, down to as many as `remaining`.
template <int remaining, class Values>
POLMD_INLINE auto fold(const Values& values) {
  constexpr int half = sizeof(Values) / sizeof(values[0]) / 2;
  if constexpr (2 * half <= remaining) {
    return values;
  } else {
    return [&]<int... lane>(std::integer_sequence<int, lane...> /*lanes*/) {
      return fold<remaining>(__builtin_shufflevector(values, values, lane...) +
                             __builtin_shufflevector(values, values, (lane + half)...));
    }(std::make_integer_sequence<int, half>{});
  }
}

/// The sum over the lanes of a struct of batches.
template <class Result, class Real, class Batches>
POLMD_INLINE Result sum_lanes(const Batches& values) {
  const auto batches = std::bit_cast<simd::Words<Real, Batches>>(values);
  std::array<Real, batches.size()> sums{};
  POLMD_UNROLL
  for (std::size_t word = 0; word < sums.size(); ++word) {
    const auto two =
        fold<2>(std::bit_cast<simd::Vector<Real, Indices<Real>::width>>(batches[word]));
    sums[word] = two[0] + two[1];
  }
  return std::bit_cast<Result>(sums);
}

}  // namespace polmd
