#pragma once

#include <cufftXt.h>

#include <memory>
#include <type_traits>

#include "cuda/backend.hpp"
#include "ops/mesh_convolution.hpp"

namespace polmd {

inline std::shared_ptr<cufftHandle> fourier_plan(Backend& backend, const Vec3i& size,
                                                 cufftType type) {
  std::shared_ptr<cufftHandle>& plan = backend.fourier_plans[{size.x, size.y, size.z, type}];
  if (!plan) {
    cufftHandle handle = 0;
    check(cufftPlan3d(&handle, size.x, size.y, size.z, type), "plan the transform of the PME grid");
    plan.reset(new cufftHandle(handle), [](const cufftHandle* owned) {
      cufftDestroy(*owned);
      delete owned;
    });
  }
  return plan;
}

template <class Real, int sets>
Launcher make_launcher(const FourierTransform<Real, sets>& kernel, Backend& backend) {
  constexpr bool single = std::is_same_v<Real, float>;
  const cufftType type = sets == 2        ? (single ? CUFFT_C2C : CUFFT_Z2Z)
                         : kernel.forward ? (single ? CUFFT_R2C : CUFFT_D2Z)
                                          : (single ? CUFFT_C2R : CUFFT_Z2D);
  return [kernel, plan = fourier_plan(backend, kernel.spectrum.size, type)](const Queue& queue) {
    void* grid = kernel.grid;
    void* spectrum = kernel.spectrum.values;
    check(cufftSetStream(*plan, queue.stream), "choose a stream");
    check(kernel.forward ? cufftXtExec(*plan, grid, spectrum, CUFFT_FORWARD)
                         : cufftXtExec(*plan, spectrum, grid, CUFFT_INVERSE),
          "transform the PME grid");
  };
}

}  // namespace polmd
