// Lanes of a warp working together.
#pragma once

#include <cstring>

#include "physics/portable.hpp"

namespace polmd {

inline constexpr int warp_size = 32;
inline constexpr unsigned all_lanes = ~0U;

/// A struct of `Word`s, one by one.
template <class Word, class Struct>
struct Words {
  static constexpr int count = sizeof(Struct) / sizeof(Word);
  Word words[count];

  __device__ explicit Words(const Struct& value) { memcpy(words, &value, sizeof words); }

  __device__ Struct joined() const {
    Struct value;
    memcpy(&value, words, sizeof words);
    return value;
  }
};

/// Consecutive lanes that share an item; `Solo` in ops/team.hpp says what each function does.
template <int lanes>
struct WarpTeam {
  static constexpr int size = lanes;
  int lane = threadIdx.x % lanes;

  __device__ bool any(bool condition) const { return __any_sync(mask(), condition); }

  __device__ void synchronize() const { __syncwarp(mask()); }

  __device__ int append(bool wanted, int& length) const {
    const unsigned wanting = __ballot_sync(mask(), wanted);
    const int place = length + __popc(wanting & ((1U << threadIdx.x % warp_size) - 1));
    length += __popc(wanting);
    return place;
  }

  /// Over the team, or over each of its parts of `width` lanes.
  template <class Real, int width = lanes, class Values>
  __device__ Values sum(const Values& values) const {
    Words<Real, Values> sums(values);
    POLMD_UNROLL
    for (int distance = width / 2; distance > 0; distance /= 2) {
      POLMD_UNROLL
      for (Real& word : sums.words) word += __shfl_xor_sync(mask(), word, distance);
    }
    return sums.joined();
  }

  /// Of two lanes `distance` apart, the lower gets the sum of their `low`s and the upper that of
  /// their `high`s.
  template <class Real, class Values>
  __device__ Values trade(const Values& low, const Values& high, int distance) const {
    const bool upper = (lane & distance) != 0;
    Words<Real, Values> kept(low);
    const Words<Real, Values> other(high);
    POLMD_UNROLL
    for (int word = 0; word < kept.count; ++word) {
      const Real mine = upper ? other.words[word] : kept.words[word];
      const Real theirs = upper ? kept.words[word] : other.words[word];
      kept.words[word] = mine + __shfl_xor_sync(mask(), theirs, distance);
    }
    return kept.joined();
  }

 private:
  __device__ unsigned mask() const {
    return all_lanes >> (warp_size - lanes) << (threadIdx.x % warp_size - lane);
  }
};

/// The merged sums of a block, known to its first thread. All threads must call it.
template <int block_size, class Sum>
__device__ Sum merge_block(Sum sum) {
  constexpr int warps = block_size / warp_size;
  const auto merge_lanes = [&](int lanes) {
    POLMD_UNROLL
    for (int distance = lanes / 2; distance > 0; distance /= 2) {
      Words<int, Sum> other(sum);
      POLMD_UNROLL
      for (int& word : other.words) word = __shfl_down_sync(all_lanes, word, distance);
      sum.merge(other.joined());
    }
  };
  __shared__ alignas(Sum) char storage[warps * sizeof(Sum)];
  Sum* of_warp = reinterpret_cast<Sum*>(storage);
  merge_lanes(warp_size);
  if (threadIdx.x % warp_size == 0) of_warp[threadIdx.x / warp_size] = sum;
  __syncthreads();
  if (threadIdx.x < warp_size) {
    sum = of_warp[threadIdx.x % warps];
    merge_lanes(warps);
  }
  return sum;
}

}  // namespace polmd
