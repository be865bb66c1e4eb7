#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "dynamics/barostats.hpp"
#include "dynamics/constraint_solver.hpp"
#include "dynamics/scheme.hpp"
#include "forces/force_field.hpp"
#include "ops/integration.hpp"
#include "ops/overall_motion.hpp"
#include "ops/sampling.hpp"

namespace polmd {

/// All that a frame and a restart file hold, in input order.
struct Snapshot {
  std::vector<Vec3d> positions;   ///< Å
  std::vector<Vec3d> velocities;  ///< Å/ps
  std::vector<Accelerations> accelerations;
};

/// A point of phase space: what replicas exchange.
struct PhasePoint {
  std::vector<Vec3d> positions;   ///< Å
  std::vector<Vec3d> velocities;  ///< Verlet's, Å/ps
  Lattice lattice;
};

/// Holds the motion of the atoms on a device, and describes the programs that advance it.
/// Like the force field's own, they are valid until its next `recover`.
class Integrator {
 public:
  Integrator(Device& device, ForceField& force_field, const System& system, const Scheme& scheme,
             const std::vector<Vec3d>& velocities);

  /// The forces at the first positions.
  Program start();

  /// One whole step. With `Detail::totals` it leaves a sample.
  Program step(Detail detail);

  Program remove_overall_motion();

  /// Whether a `volume_trial` must follow a step, which then needs `Detail::totals`. Step 0 is the
  /// start.
  bool trial_follows(std::int64_t step) const { return trials_ && trials_->follows(step); }
  Program volume_trial() const { return trials_.value().trial(); }

  /// The contents of the `SampleLog`.
  std::vector<Sample> samples() const { return samples_.download(); }

  std::int64_t steps_done() const { return clock_.download().step; }
  void set_steps_done(std::int64_t steps);
  /// `start` must follow.
  void set_phase(const PhasePoint& phase);
  Snapshot snapshot() const;

  /// The device memory, the force field's included, that fixes the bits of later steps.
  std::vector<Region> memory() const;

 private:
  Motion motion();
  template <class Drift>
  Program kick_and_drift(int inner_step, const Drift& drift, Detail detail);
  Program inner_forces(int inner_step, Detail detail);
  Program sample_inner(Level level, int weight);
  Program follow_clock() const;
  Program drift(int inner_step, Detail detail);
  Program close(Detail detail);
  SampleLog sample_log() const { return {samples_.data(), fast_virial_.data()}; }
  Symmetric<double>* virial(Detail detail) const;

  ForceField& force_field_;
  int atom_count_;
  int inner_steps_;
  int steps_per_middle_;  ///< inner steps
  StepLengths lengths_;
  double lag_weight_;
  Thermostat thermostat_;
  int overall_modes_;

  Buffer<double> masses_;
  Buffer<Vec3d> velocities_;
  Buffer<Accelerations> accelerations_;
  Scalar<Clock> clock_;
  Scalar<OverallMotion> overall_motion_;
  Buffer<Sample> samples_;
  Scalar<Symmetric<double>> fast_virial_;
  Buffer<int> colliders_;  ///< for each atom, the cluster with which it collides
  std::optional<ConstraintSolver> constraints_;
  std::optional<CellRescaling> rescaling_;
  std::optional<VolumeTrials> trials_;
};

}  // namespace polmd
