// Runs per-item and team kernels on the CPU.
#pragma once

#include <type_traits>

#include "cpu/backend.hpp"
#include "cpu/parallel.hpp"
#include "ops/team.hpp"

namespace polmd {

/// Calls work(item) for every item and, if that returns a sum, finishes the kernel with the total.
template <class Kernel, class Work>
void run_items(const Kernel& kernel, int threads, int count, int chunk, const Work& work) {
  using Sum = std::invoke_result_t<const Work&, int>;
  if constexpr (std::is_void_v<Sum>) {
    for_chunks(threads, count, chunk, [&](int begin, int end) {
      for (int item = begin; item < end; ++item) work(item);
    });
  } else {
    kernel.finish(sum_chunks<Sum>(threads, count, chunk, [&](int begin, int end) {
      Sum sum{};
      for (int item = begin; item < end; ++item) sum.merge(work(item));
      return sum;
    }));
  }
}

template <class Kernel>
  requires std::is_invocable_v<const Kernel&, int>
Launcher make_launcher(const Kernel& kernel, Backend& backend) {
  return [kernel, threads = backend.threads](const Queue& /*queue*/) {
    run_items(kernel, threads, kernel.count, 256, kernel);
  };
}

template <TeamKernel Kernel>
Launcher make_launcher(const Kernel& kernel, Backend& backend) {
  return [kernel, threads = backend.threads](const Queue& /*queue*/) {
    run_items(kernel, threads, kernel.count, 512 / Kernel::team_size,
              [&](int item) { return kernel(item, Solo{}); });
  };
}

}  // namespace polmd
