// Kernels whose items are worth more than one GPU thread.
//
// Such a kernel has `static constexpr int team_size` and `operator()(int item, const Team&)`, which
// every lane of a team calls. A CPU team has one lane, whatever the kernel asks for.
#pragma once

#include "physics/portable.hpp"

namespace polmd {

template <class Kernel>
concept TeamKernel = requires { Kernel::team_size; };

/// The team of one lane, which also documents what every team does.
struct Solo {
  static constexpr int size = 1;
  static constexpr int lane = 0;

  POLMD_INLINE static bool any(bool condition) { return condition; }

  /// After it, each lane sees what the others wrote before it.
  POLMD_INLINE static void synchronize() {}

  /// Gives the lanes that want one the next places of a list, in order, and advances its length.
  POLMD_INLINE static int append(bool wanted, int& length) {
    const int place = length;
    length += wanted ? 1 : 0;
    return place;
  }

  /// The sum over the lanes of a struct of `Real`s, known to all of them.
  template <class Real, class Values>
  POLMD_INLINE static Values sum(const Values& values) {
    return values;
  }
};

/// Raises a word that other threads may be raising too.
POLMD_INLINE void raise_to(int& word, int value) {
#ifdef __CUDA_ARCH__
  atomicMax(&word, value);
#else
  int seen = __atomic_load_n(&word, __ATOMIC_RELAXED);
  while (seen < value && !__atomic_compare_exchange_n(&word, &seen, value, true, __ATOMIC_RELAXED,
                                                      __ATOMIC_RELAXED)) {
  }
#endif
}

}  // namespace polmd
