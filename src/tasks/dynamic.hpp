// A run of molecular dynamics, from the restart file to the last frame.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "dynamics/simulation.hpp"
#include "tasks/dynamic_averages.hpp"
#include "tasks/dynamic_files.hpp"
#include "tasks/dynamic_start.hpp"
#include "tasks/dynamic_vectors.hpp"

namespace polmd {

/// Hears of a run's progress, in the order of the steps. They count from the start of this run.
class RunObserver {
 public:
  virtual ~RunObserver() = default;

  /// Only in a verbose run.
  virtual void step_taken(std::int64_t step, const Observables<double>& state) = 0;
  virtual void block_ended(std::int64_t step, const Observables<Statistic>& averages) = 0;
  virtual void frame_saved(std::int64_t step, const Observables<double>& state,
                           const Cell& cell) = 0;
  /// After `frame_saved`.
  virtual void frame_summed(const FrameSums& /*sums*/) {}
  /// When a cell that has grown gets another Ewald grid than the input's.
  virtual void mesh_refined(std::int64_t /*step*/, const std::array<int, 3>& /*grid*/) {}
  /// Every few seconds or sooner, after all else about the steps so far.
  virtual void batch_ended(std::int64_t /*step*/) {}
};

/// What ended a run before its last step.
enum class Ending : std::uint8_t { none, stop_file, signal, time_limit, other_replica };

/// Asked between batches of steps, with the seconds that the next one may take.
using StopCheck = std::function<Ending(double)>;

/// What a run does besides, as one of a set.
class RunCompanion {
 public:
  virtual ~RunCompanion() = default;

  /// Returns how many of the steps the batch is to take, at least one.
  virtual std::int64_t before_batch(Simulation& simulation, const Progress& progress,
                                    std::int64_t steps) = 0;
  virtual void after_batch(const Simulation& simulation, const Progress& progress) = 0;
  virtual void add_to(Save& save) = 0;
};

/// Of the steps and their output, without the set-up.
struct RunSummary {
  std::int64_t steps = 0;
  std::int64_t frames = 0;
  Ending ending = Ending::none;
  double total_time = 0;  ///< ps, with the runs that this one continues
  double seconds = 0;
  SolverEffort solver = {};
  Profile profile = {};
};

class DynamicsRun {
 public:
  /// The device, the input, the plan and the files must outlive the run.
  DynamicsRun(Device& device, Precision precision, const Input& input, const RunPlan& plan,
              RunStart start, RunFiles& files);

  /// Whether it goes on from the checkpoint with the bits of an unbroken run.
  bool continues_exactly() const { return continues_exactly_; }

  /// After a `NumericalFault`, the files hold the frames before it.
  RunSummary run(RunObserver& observer, const StopCheck& stop_check,
                 RunCompanion* companion = nullptr);

  /// The present one, also after a fault.
  Configuration configuration() const { return simulation_->configuration(); }

 private:
  void set_up(const Configuration& first, const std::vector<Vec3d>& velocities);
  std::int64_t follow_cell(RunObserver& observer);
  bool is_frame(std::int64_t step) const { return saves_frame(progress_, step); }
  bool is_averaged(std::int64_t step) const;
  std::vector<Sample> advance(std::int64_t steps, RunObserver& observer);
  FrameSums save(const std::vector<Sample>& samples, bool is_last, RunCompanion* companion);
  void report(const Sample& sample, RunObserver& observer);

  Device& device_;
  Precision precision_;
  const Input& input_;
  const RunPlan& plan_;
  RunFiles& files_;
  int degrees_of_freedom_;
  double mass_;
  Progress progress_;
  std::int64_t first_step_, last_step_;
  bool continues_exactly_;
  Vec3d refinement_{};                 ///< of the input's Ewald grids
  std::array<int, 3> refined_grid_{};  ///< zeros for the input's
  std::unique_ptr<Simulation> simulation_;
  std::unique_ptr<FrameVectors> vectors_;
  SolverEffort saved_effort_;  ///< which `progress_` has counted
  Observables<Statistic> block_;
};

}  // namespace polmd
