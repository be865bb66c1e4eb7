#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <memory>
#include <vector>

#include "cuda/check.hpp"

namespace polmd {

/// The cuFFT plans of a device. A plan has one work area, so transforms that may overlap cannot
/// share it. Those of one mesh never overlap, nor do those of different programs. So the nth mesh
/// of every program takes the same plans.
class FourierPlans {
 public:
  void begin_program() { meshes_.clear(); }

  /// Any address that is the mesh's own identifies it. The plan lasts as long as this object.
  cufftHandle plan(const void* mesh, const std::array<int, 3>& size, cufftType type) {
    const auto place =
        static_cast<int>(std::find(meshes_.begin(), meshes_.end(), mesh) - meshes_.begin());
    if (place == static_cast<int>(meshes_.size())) meshes_.push_back(mesh);
    std::shared_ptr<cufftHandle>& owner = plans_[{place, size[0], size[1], size[2], type}];
    if (!owner) {
      cufftHandle handle = 0;
      check(cufftPlan3d(&handle, size[0], size[1], size[2], type),
            "plan the transform of the PME grid");
      owner.reset(new cufftHandle(handle), [](const cufftHandle* owned) {
        cufftDestroy(*owned);
        delete owned;
      });
    }
    return *owner;
  }

 private:
  std::vector<const void*> meshes_;  ///< of the program that is being compiled
  std::map<std::array<int, 5>, std::shared_ptr<cufftHandle>> plans_;
};

}  // namespace polmd
