#pragma once

#include <cuda_runtime.h>
#include <cufft.h>

#include <memory>
#include <stdexcept>
#include <string>
#include <type_traits>

namespace polmd {

inline void check(cudaError_t result, const char* action) {
  if (result == cudaSuccess) return;
  throw std::runtime_error(std::string("CUDA cannot ") + action + ": " +
                           cudaGetErrorString(result));
}

inline void check(cufftResult result, const char* action) {
  if (result == CUFFT_SUCCESS) return;
  throw std::runtime_error(std::string("cuFFT cannot ") + action + ": its status is " +
                           std::to_string(result));
}

/// A CUDA handle that is destroyed with its last owner. That cannot fail unless the device already
/// has, which the call that met the failure reports.
template <class Handle>
using Shared = std::shared_ptr<std::remove_pointer_t<Handle>>;

}  // namespace polmd
