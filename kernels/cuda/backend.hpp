#pragma once

#include <algorithm>

#include "cuda/check.hpp"
#include "cuda/fourier_plans.hpp"
#include "device/device.hpp"
#include "device/kernel_table.hpp"

namespace polmd {

struct Backend {
  Device& device;
  int gpu;
  int multiprocessors;
  FourierPlans fourier_plans;

  /// CUDA allocates and launches on the GPU that the calling thread chose last.
  void make_current() const { check(cudaSetDevice(gpu), "choose the GPU"); }
};

/// Tells a conditional node of a graph the value of its flag.
struct Condition {
  cudaGraphConditionalHandle handle = 0;
  const int* flag = nullptr;  ///< null if there is nothing to tell

  __device__ void signal() const {
    if (flag != nullptr) cudaGraphSetConditional(handle, *flag != 0 ? 1 : 0);
  }
};

struct Queue {
  cudaStream_t stream;
  /// Of the node that comes next. A launch that ends in one thread takes it, which saves a kernel.
  mutable Condition condition{};
};

constexpr int blocks_for(long long threads, int block_size) {
  return static_cast<int>(std::max(1LL, (threads + block_size - 1) / block_size));
}

/// Kernels can share a multiprocessor only if they divide its memory alike, so all ask for this
/// percentage as shared memory: on an H100, enough for four blocks that spread. The rest is cache.
/// It is a hint, which the driver overrides for a kernel that needs more.
inline constexpr int shared_memory_share = 57;

template <class... Parameters, class... Arguments>
void launch(void (*function)(Parameters...), int blocks, int block_size, const Queue& queue,
            const Arguments&... arguments) {
  check(cudaFuncSetAttribute(function, cudaFuncAttributePreferredSharedMemoryCarveout,
                             shared_memory_share),
        "divide the memory of a multiprocessor");
  function<<<blocks, block_size, 0, queue.stream>>>(arguments...);
  check(cudaGetLastError(), "launch a kernel");
}

}  // namespace polmd
