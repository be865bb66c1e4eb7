#include "cli/dynamic_result.hpp"

#include <array>

#include "cli/dynamic_methods.hpp"
#include "cli/result.hpp"

namespace polmd::cli {

double nanoseconds_per_day(const RunSummary& summary, const RunPlan& plan) {
  const double nanoseconds = plan.time_of(summary.steps) / 1000;
  return nanoseconds / (summary.seconds / 86400);
}

void record_plan(const RunPlan& plan, const RunStart& start) {
  record("time_step_fs", 1000 * plan.scheme.time_step);
  record("start_time_ps", start.progress.time());
  record("random_seed", start.progress.given_seed);
  Json methods = Json::array();
  for (const auto& [label, value] : describe_methods(plan, start.progress.time())) {
    methods.append({{"name", label}, {"value", value}});
  }
  record("methods", methods);
}

void record_saved_frame(std::int64_t step, double time, const Observables<double>& state,
                        const Cell& cell) {
  Json frame{{"step", step},
             {"time_ps", time},
             {"total_kcal_mol", state.total_energy},
             {"potential_kcal_mol", state.potential_energy},
             {"kinetic_kcal_mol", state.kinetic_energy},
             {"temperature_k", state.temperature}};
  if (cell.periodic()) {
    frame.set("pressure_atm", state.pressure);
    frame.set("density_g_cm3", state.density);
    frame.set("cell", cell);
  }
  record_frame(frame);
}

void record_ending(Ending ending) {
  constexpr std::array endings{"finished", "stop_file", "signal", "time_limit"};
  record("ending", endings.at(static_cast<std::size_t>(ending)));
}

void record_summary(const RunSummary& summary, const RunPlan& plan, const RunFiles& files) {
  record_ending(summary.ending);
  record("steps", summary.steps);
  record("frame_count", summary.frames);
  record("total_time_ps", summary.total_time);
  record("wall_time_s", summary.seconds);
  record("ns_per_day", nanoseconds_per_day(summary, plan));
  record("trajectory", files.trajectory());
  if (const auto [solves, iterations] = summary.solver; solves > 0) {
    record("solver_iterations", static_cast<double>(iterations) / static_cast<double>(solves));
  }
  if (summary.profile.empty()) return;
  Json stages = Json::object();
  for (const auto& [name, stage] : summary.profile) {
    stages.set(name, {{"time_s", stage.seconds}, {"launches", stage.launches}});
  }
  record("profile", stages);
}

}  // namespace polmd::cli
