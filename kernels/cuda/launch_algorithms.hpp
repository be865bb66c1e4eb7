// Sorts and scans by CUB.
#pragma once

#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_scan.cuh>
#include <memory>

#include "cuda/backend.hpp"
#include "device/buffer.hpp"
#include "ops/algorithms.hpp"

namespace polmd {

/// CUB's functions, called with no scratch memory, say how much they need.
template <class Algorithm>
Launcher with_scratch(Backend& backend, const Algorithm& algorithm) {
  std::size_t bytes = 0;
  check(algorithm(nullptr, bytes, nullptr), "size a sort or scan");
  const auto scratch = std::make_shared<Buffer<std::byte>>(backend.device, bytes);
  return [algorithm, scratch](const Queue& queue) {
    std::size_t size = scratch->size();
    check(algorithm(scratch->data(), size, queue.stream), "sort or scan");
  };
}

inline Launcher make_launcher(const SortByKey& sort, Backend& backend) {
  return with_scratch(backend, [sort](void* scratch, std::size_t& bytes, cudaStream_t stream) {
    return cub::DeviceRadixSort::SortPairs(scratch, bytes, sort.keys, sort.sorted_keys, sort.values,
                                           sort.sorted_values, sort.count, 0, sort.key_bits,
                                           stream);
  });
}

inline Launcher make_launcher(const ExclusiveSum& scan, Backend& backend) {
  return with_scratch(backend, [scan](void* scratch, std::size_t& bytes, cudaStream_t stream) {
    return cub::DeviceScan::ExclusiveSum(scratch, bytes, scan.values, scan.sums, scan.count,
                                         stream);
  });
}

}  // namespace polmd
