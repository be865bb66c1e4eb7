// Runs tile kernels on the CPU, a batch of items to a thread.
#pragma once

#include <cstddef>
#include <vector>

#include "cpu/batch.hpp"
#include "cpu/launch.hpp"
#include "ops/tile.hpp"

namespace polmd {

template <class Real>
struct BatchTile {
  using T = Batch<Real>;
  using Team = Solo;
  static constexpr int width = T::size;
  static constexpr int workers = 1;
  static constexpr int stride = 1;

  static constexpr int worker() { return 0; }
  static constexpr int lane() { return 0; }
  static constexpr int first_item() { return 0; }
  static constexpr int end_item() { return width; }
  POLMD_INLINE static T load(const Real* numbers) { return T::load_unaligned(numbers); }
  POLMD_INLINE static Real pick(const T& value, int item) { return value.get(item); }
  static void synchronize() {}
};

template <TileKernel Kernel>
Launcher make_launcher(const Kernel& kernel, Backend& backend) {
  using Tile = BatchTile<typename Kernel::Real>;
  return [kernel, bytes = TileMemory::of<Tile>(kernel),
          threads = backend.threads](const Queue& /*queue*/) {
    for_chunks(threads, kernel.count, Tile::width, [&](int first, int /*end*/) {
      thread_local std::vector<typename Tile::T> scratch;
      scratch.resize((bytes.fast + bytes.slow) / sizeof(typename Tile::T));
      Arena arena(reinterpret_cast<std::byte*>(scratch.data()));
      typename Kernel::template Work<Tile>(kernel, arena, arena).run(first);
    });
  };
}

}  // namespace polmd
