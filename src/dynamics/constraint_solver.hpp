#pragma once

#include <vector>

#include "device/buffer.hpp"
#include "device/program.hpp"
#include "dynamics/scheme.hpp"
#include "ops/small_clusters.hpp"

namespace polmd {

/// Holds a scheme's constraints: small clusters at once, and the rest link by link.
class ConstraintSolver {
 public:
  ConstraintSolver(Device& device, const Motion& motion, const std::vector<Vec3d>& positions,
                   const std::vector<double>& masses, const Scheme& scheme);

  /// Takes other first positions. A water is corrected along its sides at the last ones, and would
  /// be turned towards those if they belonged to another configuration.
  void start_from(const std::vector<Vec3d>& positions) { origins_.upload(positions); }

  /// Brings the first positions and velocities onto the constraints.
  Program start() const;

  /// The positions after a drift, which may be the step element `before`. The virial, if not null,
  /// gains that of the impulses as if they were spread over one inner step.
  template <class Before = NoStep>
  Program hold_positions(Symmetric<double>* virial, const Before& before = {}) const {
    return hold(kernel(Held::positions, virial), before);
  }

  /// The velocities after the last kick, and then the end of the step.
  Program hold_velocities(Symmetric<double>* virial, const EndStep& end) const;

  Region memory() const { return origins_.region(); }

 private:
  SmallClusters kernel(Held held, Symmetric<double>* virial) const;
  Program sweep(const ConstraintKernel& kernel) const;

  template <class Before>
  Program hold(const SmallClusters& clusters, const Before& before) const {
    const HoldSmallClusters<Before> small{clusters, before};
    return (clusters.virial != nullptr
                ? Program().launch(small)
                : Program().launch(Unsummed<HoldSmallClusters<Before>>{small}))
        .then(sweep(clusters));
  }

  Motion motion_;
  double drift_time_, tolerance_;
  Buffer<Vec3d> origins_;
  Buffer<SmallCluster> small_;
  Buffer<int> first_round_, first_link_;
  Buffer<Link> links_;
};

}  // namespace polmd
