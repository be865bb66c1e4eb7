// Fourier transforms by cuFFT. The inverse transform of a real grid overwrites its spectrum.
#pragma once

#include <cufftXt.h>

#include <type_traits>

#include "cuda/backend.hpp"
#include "ops/mesh_convolution.hpp"

namespace polmd {

template <class Real, int sets>
Launcher make_launcher(const FourierTransform<Real, sets>& kernel, Backend& backend) {
  constexpr bool single = std::is_same_v<Real, float>;
  const cufftType type = sets == 2        ? (single ? CUFFT_C2C : CUFFT_Z2Z)
                         : kernel.forward ? (single ? CUFFT_R2C : CUFFT_D2Z)
                                          : (single ? CUFFT_C2R : CUFFT_Z2D);
  const Vec3i size = kernel.spectrum.size;
  const cufftHandle plan = backend.fourier_plans.plan(kernel.grid, {size.x, size.y, size.z}, type);
  return [kernel, plan](const Queue& queue) {
    void* grid = kernel.grid;
    void* spectrum = kernel.spectrum.values;
    check(cufftSetStream(plan, queue.stream), "choose a stream");
    check(kernel.forward ? cufftXtExec(plan, grid, spectrum, CUFFT_FORWARD)
                         : cufftXtExec(plan, spectrum, grid, CUFFT_INVERSE),
          "transform the PME grid");
  };
}

}  // namespace polmd
