#pragma once

#include "physics/portable.hpp"

namespace polmd {

enum class Fault : int {  // NOLINT(performance-enum-size): the size of a GPU atomic
  none,
  list_full,          ///< the host grows the list and repeats the work
  dipoles_diverged,   ///< the polarization matrix is not positive, or the solver ran out
  not_finite,         ///< a force is infinite or not a number
  too_fast,           ///< an atom would move further in one step than a sound run allows
  cell_too_fast,      ///< the same for the cell
  constraint_broken,  ///< no small correction restores a fixed distance
  too_far_apart,      ///< fixed-point coordinates cannot span the distances and still resolve them
};

/// The first fault on a device. Kernels that advance the state do nothing while one is set.
struct Status {
  Fault fault = Fault::none;
  int atom = -1;  ///< one atom at fault, in input order, if the fault has any

  POLMD_INLINE bool healthy() const { return fault == Fault::none; }

  POLMD_INLINE void raise(Fault cause, int culprit = -1) {
    int* word = reinterpret_cast<int*>(&fault);
#ifdef __CUDA_ARCH__
    const int previous = atomicCAS(word, 0, static_cast<int>(cause));
#else
    const int previous = __sync_val_compare_and_swap(word, 0, static_cast<int>(cause));
#endif
    if (previous == 0) atom = culprit;
  }
};

}  // namespace polmd
