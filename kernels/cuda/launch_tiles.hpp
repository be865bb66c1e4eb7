// Runs tile kernels on the GPU. Each item has a team of one thread in every warp of a block.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>

#include "cuda/launch.hpp"
#include "ops/tile.hpp"

namespace polmd {

template <class Real>
struct BlockTile {
  using T = Real;
  using Team = WarpTeam<warp_size>;
  static constexpr int width = warp_size;
  static constexpr int workers = 12;
  static constexpr int stride = warp_size;
  static constexpr int threads = workers * warp_size;
  /// On one multiprocessor, as far as registers decide.
  static constexpr int blocks = sizeof(Real) == sizeof(float) ? 2 : 1;

  __device__ static int worker() { return threadIdx.x / warp_size; }
  __device__ static int lane() { return threadIdx.x % warp_size; }
  __device__ static int first_item() { return lane(); }
  __device__ static int end_item() { return lane() + 1; }
  __device__ static T load(const Real* numbers) { return numbers[lane()]; }
  __device__ static Real pick(T value, int /*item*/) { return value; }
  __device__ static void synchronize() { __syncthreads(); }
};

/// The blocks stay, each with its scratch memory, and take one tile after the other.
template <class Kernel, bool shares_memory, class Tile = BlockTile<typename Kernel::Real>>
__global__ void __launch_bounds__(Tile::threads, Tile::blocks)
    run_tiles(const __grid_constant__ Kernel kernel, std::byte* scratch, std::size_t block_bytes) {
  extern __shared__ __align__(16) std::byte shared_memory[];
  Arena fast(shared_memory);
  Arena slow(scratch + blockIdx.x * block_bytes);
  const typename Kernel::template Work<Tile> work(kernel, shares_memory ? fast : slow, slow);
  for (int tile = blockIdx.x; tile * Tile::width < kernel.count; tile += gridDim.x) {
    work.run(tile * Tile::width);
    Tile::synchronize();
  }
}

template <TileKernel Kernel>
Launcher make_launcher(const Kernel& kernel, Backend& backend) {
  using Tile = BlockTile<typename Kernel::Real>;
  int most_shared = 0;
  check(cudaDeviceGetAttribute(&most_shared, cudaDevAttrMaxSharedMemoryPerBlockOptin, backend.gpu),
        "read the size of shared memory");
  const TileMemory bytes = TileMemory::of<Tile>(kernel);
  const bool fits = bytes.fast <= static_cast<std::size_t>(most_shared);
  const auto function = fits ? run_tiles<Kernel, true> : run_tiles<Kernel, false>;
  const std::size_t shared_bytes = fits ? bytes.fast : 0;
  const std::size_t block_bytes = bytes.fast + bytes.slow - shared_bytes;

  int resident = 0;
  check(cudaFuncSetAttribute(function, cudaFuncAttributeMaxDynamicSharedMemorySize, most_shared),
        "allow a kernel all shared memory");
  check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&resident, function, Tile::threads,
                                                      shared_bytes),
        "count the blocks that fit a multiprocessor");
  const int blocks =
      std::min(blocks_for(kernel.count, Tile::width), resident * backend.multiprocessors);
  const auto scratch = std::make_shared<Buffer<std::byte>>(backend.device, blocks * block_bytes);
  return [=](const Queue& queue) {
    function<<<blocks, Tile::threads, shared_bytes, queue.stream>>>(kernel, scratch->data(),
                                                                    block_bytes);
    check(cudaGetLastError(), "launch a kernel");
  };
}

}  // namespace polmd
