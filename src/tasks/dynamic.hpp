// A run of molecular dynamics, from the restart file to the last frame.
#pragma once

#include <cstdint>
#include <vector>

#include "dynamics/simulation.hpp"
#include "tasks/dynamic_averages.hpp"
#include "tasks/dynamic_files.hpp"
#include "tasks/dynamic_plan.hpp"

namespace polmd {

/// Hears of a run's progress, in the order of the steps.
class RunObserver {
 public:
  virtual ~RunObserver() = default;

  /// Only in a verbose run.
  virtual void step_taken(std::int64_t step, const Observables<double>& state) = 0;
  virtual void block_ended(std::int64_t step, const Observables<Statistic>& averages) = 0;
  virtual void frame_saved(std::int64_t step, const Observables<double>& state,
                           const Cell& cell) = 0;
};

/// Where a run begins: at the restart file if there is one, and else at the coordinates.
struct RunStart {
  Configuration configuration;
  std::vector<Vec3d> velocities;  ///< empty without a restart file
};

RunStart read_start(const Input& input);

/// Of the steps and their output, without the set-up.
struct RunSummary {
  std::int64_t steps = 0;
  bool stopped = false;  ///< by a stop file
  double seconds = 0;
  SolverEffort solver;
  Profile profile;
};

class DynamicsRun {
 public:
  /// The device, the plan and the files must outlive the run.
  DynamicsRun(Device& device, Precision precision, const Input& input, const RunPlan& plan,
              const RunStart& start, RunFiles& files);

  /// After a `NumericalFault`, the files hold the frames before it.
  RunSummary run(RunObserver& observer);

  /// The present one, also after a fault.
  Configuration configuration() const {
    return {simulation_.snapshot().positions, simulation_.cell()};
  }

 private:
  bool is_frame(std::int64_t step) const { return step % plan_.steps_per_frame == 0; }
  bool is_averaged(std::int64_t step) const;
  std::vector<Sample> advance(std::int64_t steps, RunObserver& observer);
  void report(const Sample& sample, RunObserver& observer);

  Device& device_;
  const RunPlan& plan_;
  RunFiles& files_;
  int degrees_of_freedom_;
  double mass_;
  bool restart_with_frames_;
  Simulation simulation_;
  Observables<Statistic> block_;
};

}  // namespace polmd
