// What `engine dynamic` prints, in the words and columns that Tinker's drivers parse.
#pragma once

#include "cli/output.hpp"
#include "tasks/dynamic.hpp"

namespace polmd::cli {

class DynamicLog final : public RunObserver {
 public:
  /// All but the digits must outlive the log.
  DynamicLog(const System& system, const RunPlan& plan, const RunStart& start,
             const RunFiles& files, Digits digits)
      : system_(system), plan_(plan), start_(start), files_(files), digits_(digits) {}

  void print_settings() const;
  void step_taken(std::int64_t step, const Observables<double>& state) override;
  void block_ended(std::int64_t step, const Observables<Statistic>& averages) override;
  void frame_saved(std::int64_t step, const Observables<double>& state, const Cell& cell) override;
  void print_summary(const RunSummary& summary) const;

 private:
  const Cell& cell() const { return start_.configuration.cell; }
  double time(std::int64_t step) const {
    return static_cast<double>(step) * plan_.scheme.time_step;
  }

  const System& system_;
  const RunPlan& plan_;
  const RunStart& start_;
  const RunFiles& files_;
  Digits digits_;
};

}  // namespace polmd::cli
