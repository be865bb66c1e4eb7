#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <tuple>
#include <utility>
#include <vector>

#include "cpu/backend.hpp"
#include "ops/algorithms.hpp"

namespace polmd {

inline Launcher make_launcher(const SortByKey& sort, Backend& /*backend*/) {
  return [sort](const Queue& /*queue*/) {
    std::vector<std::pair<std::uint32_t, int>> pairs(sort.count);
    for (int index = 0; index < sort.count; ++index) {
      pairs[index] = {sort.keys[index], sort.values[index]};
    }
    std::ranges::stable_sort(pairs, {}, &std::pair<std::uint32_t, int>::first);
    for (int index = 0; index < sort.count; ++index) {
      std::tie(sort.sorted_keys[index], sort.sorted_values[index]) = pairs[index];
    }
  };
}

inline Launcher make_launcher(const ExclusiveSum& scan, Backend& /*backend*/) {
  return [scan](const Queue& /*queue*/) {
    std::exclusive_scan(scan.values, scan.values + scan.count, scan.sums, 0);
  };
}

}  // namespace polmd
