// What `engine dynamic` prints, in the words and columns that Tinker's drivers parse.
#pragma once

#include <optional>

#include "cli/output.hpp"
#include "cli/progress_meter.hpp"
#include "tasks/dynamic.hpp"

namespace polmd::cli {

class DynamicLog final : public RunObserver {
 public:
  /// The system, the plan and the files must outlive the log.
  DynamicLog(const System& system, const RunPlan& plan, const Cell& cell, const RunFiles& files,
             Digits digits)
      : system_(system), plan_(plan), periodic_(cell.periodic()), files_(files), digits_(digits) {}

  void print_plan(const RunStart& start) const;
  /// Ends the settings. `exactly` is empty unless the run starts from a checkpoint.
  void print_continuation(std::optional<bool> exactly) const;
  void step_taken(std::int64_t step, const Observables<double>& state) override;
  void block_ended(std::int64_t step, const Observables<Statistic>& averages) override;
  void frame_saved(std::int64_t step, const Observables<double>& state, const Cell& cell) override;
  void frame_summed(const FrameSums& sums) override;
  void mesh_refined(std::int64_t step, const std::array<int, 3>& grid) override;
  void batch_ended(std::int64_t step) override;
  /// Starts the clock for the display of progress.
  void expect_steps(std::int64_t steps);
  void print_summary(const RunSummary& summary) const;

 private:
  const System& system_;
  const RunPlan& plan_;
  bool periodic_;
  const RunFiles& files_;
  Digits digits_;
  std::int64_t frames_ = 0;
  std::optional<ProgressMeter> meter_;
};

/// The block that ends the log of a run or of replicas: ns/day, seconds, and further figures.
void print_performance(double speed, double seconds, const LabelledValues& figures);

}  // namespace polmd::cli
