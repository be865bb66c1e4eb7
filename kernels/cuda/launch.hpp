// Runs per-item and team kernels on the GPU.
#pragma once

#include <cuda/atomic>
#include <memory>
#include <type_traits>
#include <utility>

#include "cuda/backend.hpp"
#include "cuda/warp.hpp"
#include "device/buffer.hpp"
#include "ops/team.hpp"

namespace polmd {

inline constexpr int block_size = 128;

/// Where the blocks of a kernel that sums meet.
template <class Sum>
struct Meeting {
  Sum* parts;
  unsigned* arrivals;
  Condition condition;

  /// The last block to arrive merges the parts of all, in a fixed order, and finishes the kernel.
  template <class Kernel>
  __device__ void conclude(const Kernel& kernel, Sum sum) const {
    __shared__ bool last;
    sum = merge_block<block_size>(sum);
    if (gridDim.x > 1) {
      if (threadIdx.x == 0) {
        parts[blockIdx.x] = sum;
        // Releasing alone leaves the multiprocessor's cache to the blocks still at work.
        cuda::atomic_ref<unsigned, cuda::thread_scope_device> arrived(*arrivals);
        last = arrived.fetch_add(1, cuda::memory_order_release) == gridDim.x - 1;
      }
      __syncthreads();
      if (!last) return;
      __threadfence();
      sum = {};
#pragma unroll 4
      for (unsigned block = threadIdx.x; block < gridDim.x; block += block_size)
        sum.merge(parts[block]);
      sum = merge_block<block_size>(sum);
    }
    if (threadIdx.x != 0) return;
    *arrivals = 0;
    kernel.finish(sum);
    condition.signal();
  }
};

template <>
struct Meeting<void> {};

/// A `Work` has `count(kernel)` items, each of which `team_size` threads `run`.
template <class Work, class Kernel, class Sum>
__global__ void __launch_bounds__(block_size)
    run_items(const __grid_constant__ Kernel kernel, const Meeting<Sum> meeting) {
  constexpr int teams = block_size / Work::team_size;
  const int first = blockIdx.x * teams + threadIdx.x / Work::team_size;
  if constexpr (std::is_void_v<Sum>) {
    for (int item = first; item < Work::count(kernel); item += gridDim.x * teams)
      Work::run(kernel, item);
  } else {
    Sum sum{};
    for (int item = first; item < Work::count(kernel); item += gridDim.x * teams) {
      sum.merge(Work::run(kernel, item));
    }
    meeting.conclude(kernel, sum);
  }
}

template <class Work, class Sum, class Kernel>
Launcher launcher_of(const Kernel& kernel, Backend& backend) {
  int blocks =
      blocks_for(static_cast<long long>(Work::count(kernel)) * Work::team_size, block_size);
  if constexpr (std::is_void_v<Sum>) {
    return [kernel, blocks](const Queue& queue) {
      launch(run_items<Work, Kernel, Sum>, blocks, block_size, queue, kernel, Meeting<Sum>{});
    };
  } else {
    blocks = std::min(blocks, 64 * backend.multiprocessors);  // one block merges all their parts
    const auto parts = std::make_shared<Buffer<Sum>>(backend.device, blocks);
    const auto arrivals = std::make_shared<Scalar<unsigned>>(backend.device);
    return [kernel, blocks, parts, arrivals](const Queue& queue) {
      launch(run_items<Work, Kernel, Sum>, blocks, block_size, queue, kernel,
             Meeting<Sum>{parts->data(), arrivals->data(), std::exchange(queue.condition, {})});
    };
  }
}

template <int lanes>
struct ItemWork {
  static constexpr int team_size = lanes;

  template <class Kernel>
  POLMD_INLINE static int count(const Kernel& kernel) {
    return kernel.count;
  }

  template <class Kernel>
  __device__ __forceinline__ static auto run(const Kernel& kernel, int item) {
    if constexpr (TeamKernel<Kernel>) {
      return kernel(item, WarpTeam<lanes>{});
    } else {
      return kernel(item);
    }
  }
};

template <class Kernel>
  requires std::is_invocable_v<const Kernel&, int>
Launcher make_launcher(const Kernel& kernel, Backend& backend) {
  return launcher_of<ItemWork<1>, std::invoke_result_t<const Kernel&, int>>(kernel, backend);
}

template <TeamKernel Kernel>
Launcher make_launcher(const Kernel& kernel, Backend& backend) {
  using Sum = std::invoke_result_t<const Kernel&, int, WarpTeam<Kernel::team_size>>;
  return launcher_of<ItemWork<Kernel::team_size>, Sum>(kernel, backend);
}

}  // namespace polmd
