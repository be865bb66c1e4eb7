#pragma once

#include <cuda_runtime.h>
#include <cufft.h>

#include <stdexcept>
#include <string>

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

}  // namespace polmd
