// Searching, sorting and scanning. Each back end takes the two kernels from a library.
#pragma once

#include <cstdint>

#include "physics/portable.hpp"

namespace polmd {

/// How many of the ascending values are less than the bound.
template <class T>
POLMD_INLINE int count_below(const T* values, int count, T bound) {
  int low = 0;
  while (low < count) {
    const int middle = low + (count - low) / 2;
    if (values[middle] < bound) {
      low = middle + 1;
    } else {
      count = middle;
    }
  }
  return low;
}

/// A stable sort of values by the lowest `key_bits` of their keys.
struct SortByKey {
  static constexpr const char* stage = "list build";
  int count, key_bits;
  const std::uint32_t* keys;
  const int* values;
  std::uint32_t* sorted_keys;
  int* sorted_values;
};

/// sums[i] = values[0] + … + values[i − 1]
struct ExclusiveSum {
  static constexpr const char* stage = "list build";
  int count;
  const int* values;
  int* sums;
};

}  // namespace polmd
