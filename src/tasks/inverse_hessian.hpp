#pragma once

#include <memory>

#include "device/buffer.hpp"
#include "ops/quasi_newton.hpp"
#include "tasks/atom_vectors.hpp"

namespace polmd {

/// The estimate H of L-BFGS. It lives on the device, because a host would take longer to read it
/// than a GPU takes for the forces.
class InverseHessian {
 public:
  InverseHessian(Device& device, int atom_count);

  /// Makes Hy = s for a step s and the change y of the gradient, at the cost of the oldest such
  /// pair. A pair with s·y ≤ 0 is left out, which keeps H positive definite.
  void learn(const AtomVectors& s, const AtomVectors& y);

  /// Says whether it had learnt anything.
  bool forget();

  AtomVectors times(const AtomVectors& vector);

 private:
  Device& device_;
  SecantRing ring_{};
  Scalar<SecantRing> ring_on_device_;
  Scalar<RecursionScalars> scalars_;
  Buffer<Vec3d> steps_, changes_, product_;
  std::unique_ptr<Executable> recursion_;
};

}  // namespace polmd
