// Runs per-item kernels on the CPU.
#pragma once

#include <type_traits>

#include "cpu/backend.hpp"
#include "cpu/parallel.hpp"

namespace polmd {

template <class Kernel>
  requires std::is_invocable_v<const Kernel&, int>
Launcher make_launcher(const Kernel& kernel, Backend& backend) {
  return [kernel, threads = backend.threads](const Queue& /*queue*/) {
    using Sum = std::invoke_result_t<const Kernel&, int>;
    constexpr int chunk = 256;
    if constexpr (std::is_void_v<Sum>) {
      for_chunks(threads, kernel.count, chunk, [&](int begin, int end) {
        for (int item = begin; item < end; ++item) kernel(item);
      });
    } else {
      kernel.finish(sum_chunks<Sum>(threads, kernel.count, chunk, [&](int begin, int end) {
        Sum sum{};
        for (int item = begin; item < end; ++item) sum.merge(kernel(item));
        return sum;
      }));
    }
  };
}

}  // namespace polmd
