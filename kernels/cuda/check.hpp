#pragma once

#include <cuda_runtime.h>
#include <cufft.h>

#include <stdexcept>
#include <string>

namespace polmd {

inline void check(cudaError_t result, const char* action) {
  if (result == cudaSuccess) return;
  cudaGetLastError();  // clears it, or the next launch would report it again
  throw std::runtime_error(std::string("CUDA cannot ") + action + ": " +
                           cudaGetErrorString(result));
}

inline void check(cufftResult result, const char* action) {
  if (result == CUFFT_SUCCESS) return;
  const std::string cause =
      result == CUFFT_ALLOC_FAILED ? "out of memory" : "its status is " + std::to_string(result);
  throw std::runtime_error(std::string("cuFFT cannot ") + action + ": " + cause);
}

}  // namespace polmd
