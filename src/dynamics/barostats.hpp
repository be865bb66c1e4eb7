// The barostats, as the programs that they add to a run.
#pragma once

#include <cstdint>
#include <vector>

#include "dynamics/scheme.hpp"
#include "forces/force_field.hpp"
#include "ops/cell_rescaling.hpp"
#include "ops/volume_trial.hpp"

namespace polmd {

/// The barostats that follow the pressure, and so need the virial of every step.
class CellRescaling {
 public:
  CellRescaling(Device& device, ForceField& force_field, const Motion& motion, const System& system,
                const Scheme& scheme);

  /// After the first drift of a step.
  Program deform() const;
  /// After each drift, once the constraints hold.
  Program measure_drift() const;
  /// After the step has left its sample.
  Program choose(const SampleLog& log) const;

  Region memory() const { return state_.region(); }

 private:
  int atom_count_, inner_steps_;
  Motion motion_;
  Lattice* lattice_;
  Vec3d fixed_point_;
  Surroundings surroundings_;
  Pressing method_;
  double coupling_;         ///< Δt/τ
  double compressibility_;  ///< Å³ mol/kcal
  Scalar<RescalingState> state_;
};

/// The Monte Carlo barostat, which needs the energy before each trial.
class VolumeTrials {
 public:
  VolumeTrials(Device& device, ForceField& force_field, const Motion& motion, const System& system,
               const Scheme& scheme);

  bool follows(std::int64_t step) const { return step % interval_ == 0; }

  /// After an evaluation with `Detail::totals`.
  Program keep_energy() const;
  Program trial() const;

  Region memory() const { return {&trial_.data()->energy, sizeof(double)}; }

 private:
  ForceField& force_field_;
  Motion motion_;
  Vec3d fixed_point_;
  Surroundings surroundings_;
  VolumeMoves moves_;
  std::int64_t interval_;
  Buffer<int> first_, atoms_;
  Buffer<Vec3d> saved_positions_;
  Buffer<std::uint8_t> shifted_;
  Scalar<TrialState> trial_;
};

}  // namespace polmd
