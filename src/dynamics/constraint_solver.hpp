#pragma once

#include <vector>

#include "device/buffer.hpp"
#include "device/program.hpp"
#include "dynamics/scheme.hpp"
#include "ops/constraints.hpp"

namespace polmd {

/// Holds a scheme's constraints: waters in closed form, and the rest by iteration.
class ConstraintSolver {
 public:
  ConstraintSolver(Device& device, const Motion& motion, const std::vector<Vec3d>& positions,
                   const std::vector<double>& masses, const Scheme& scheme);

  /// Brings the first positions and velocities onto the constraints.
  Program start() const;

  /// Positions after a drift, or velocities after a kick. The virial, if not null, gains that of
  /// the impulses as if they were spread over one inner step.
  Program hold(Held held, Symmetric<double>* virial) const;

  Region memory() const { return origins_.region(); }

 private:
  Program launch(const ConstraintKernel& kernel) const;

  Motion motion_;
  double drift_time_, tolerance_;
  Buffer<Vec3d> origins_;
  Buffer<Triangle> triangles_;
  Buffer<int> first_round_, first_link_;
  Buffer<Link> links_;
};

}  // namespace polmd
