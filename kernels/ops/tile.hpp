// Kernels that take all their items through the same long calculation.
//
// A *tile* is a few items side by side: the lanes of a GPU warp, or of a SIMD batch on the CPU. All
// of them read the same table entry at the same time, and no lane idles. The *workers* of a tile
// divide the calculation: the warps of a GPU block, or one CPU thread. A back end's `Tile` has
//
//     T                          a number of each item
//     width, workers, worker()
//     lane(), stride             this thread's place in a row of T's, and the length of the row
//     Team                       the threads of one worker, as in ops/team.hpp
//     first_item(), end_item()   which of the tile's items this thread holds
//     load(numbers)              a T from a number for each item
//     pick(value, item)          the number of one item from a T
//     synchronize()              after it, each worker sees what the others wrote before it
#pragma once

#include <cstddef>

#include "physics/portable.hpp"

namespace polmd {

/// Hands out the scratch memory of a tile. Without any memory, it only counts.
class Arena {
 public:
  POLMD_INLINE explicit Arena(std::byte* memory = nullptr) : memory_(memory) {}

  template <class Value>
  POLMD_INLINE Value* take(std::size_t count) {
    constexpr std::size_t line = 128;
    const std::size_t start = used_;
    used_ += (count * sizeof(Value) + line - 1) / line * line;
#ifndef __CUDA_ARCH__  // the test would hide from the GPU's compiler which memory this is
    if (memory_ == nullptr) return nullptr;
#endif
    return reinterpret_cast<Value*>(memory_ + start);
  }

  std::size_t used() const { return used_; }

 private:
  std::byte* memory_;
  std::size_t used_ = 0;
};

/// A tile's array of values that are made of `T`s.
template <class Value, class Tile>
class TileArray {
 public:
  POLMD_INLINE TileArray(Arena& arena, int count)
      : values_(arena.take<Value>(count * Tile::stride)) {}

  POLMD_INLINE Value& operator[](int index) const {
    return (values_ + Tile::lane())[index * Tile::stride];
  }

 private:
  Value* values_;
};

/// Such a kernel has a `Real` and a `count` of items. For each tile, every thread calls
///
///     Work<Tile>(kernel, fast, slow).run(first item of the tile)
///
/// The constructor only divides the two arenas. The fast one is a GPU's shared memory if it fits.
/// Each tile in flight has its own, so their total does not grow with the count.
template <class Kernel>
concept TileKernel = requires { Kernel::works_in_tiles; };

/// The bytes that a tile needs.
struct TileMemory {
  std::size_t fast, slow;

  template <class Tile, class Kernel>
  static TileMemory of(const Kernel& kernel) {
    Arena fast;
    Arena slow;
    [[maybe_unused]] const typename Kernel::template Work<Tile> work(kernel, fast, slow);
    return {fast.used(), slow.used()};
  }
};

/// Calls body(index) for this worker's part of the indices. They are dealt to and fro, which
/// balances jobs that are sorted by their cost.
template <class Tile, class Body>
POLMD_INLINE void divide(int count, const Body& body) {
  int turn = 2 * Tile::worker() + 1;
  for (int index = Tile::worker(); index < count; index += turn) {
    body(index);
    turn = 2 * Tile::workers - turn;
  }
}

}  // namespace polmd
