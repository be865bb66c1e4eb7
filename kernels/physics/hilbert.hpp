#pragma once

#include "physics/vector.hpp"

namespace polmd {

/// The place of a cell of a cube with 2^bits cells an edge along a Hilbert curve, on which
/// consecutive cells always touch. Skilling's method, AIP Conf. Proc. 707, 381 (2004).
template <int bits>
POLMD_INLINE int hilbert_index(Vec3i cell) {
  POLMD_UNROLL
  for (int bit = bits - 1; bit > 0; --bit) {
    const int lower = (1 << bit) - 1;
    POLMD_UNROLL
    for (int axis = 0; axis < 3; ++axis) {
      if ((cell[axis] >> bit & 1) != 0) {
        cell.x ^= lower;
      } else {
        const int differing = (cell.x ^ cell[axis]) & lower;
        cell.x ^= differing;
        cell[axis] ^= differing;
      }
    }
  }
  // The interleaved bits are now the Gray code of the index.
  int index = 0;
  POLMD_UNROLL
  for (int bit = bits - 1; bit >= 0; --bit) {
    POLMD_UNROLL
    for (int axis = 0; axis < 3; ++axis) index = index << 1 | ((index ^ cell[axis] >> bit) & 1);
  }
  return index;
}

}  // namespace polmd
