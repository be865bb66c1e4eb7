#include "cli/dynamic_log.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "cli/dynamic_methods.hpp"
#include "cli/dynamic_result.hpp"
#include "cli/dynamic_stops.hpp"

namespace polmd::cli {
namespace {

constexpr double femtoseconds = 1000;  // in 1 ps

std::string start_name(const RunStart& start, const Scheme& scheme) {
  if (start.file.empty())
    return fmt::format("the coordinates, at {:g} K", scheme.first_temperature);
  if (start.progress.step == 0) return start.file.string();
  return fmt::format("{}, after {} steps and {:.10g} ps", start.file.string(), start.progress.step,
                     start.progress.time());
}

void print_ending(const RunSummary& summary) {
  if (summary.ending == Ending::none) return;
  if (summary.ending == Ending::stop_file) {
    fmt::print("\n MDSAVE  --  Dynamics Calculation Ending due to User Request\n");
  }
  fmt::print("\n Stopped by {} at a total time of {:.10g} ps; the next run continues from there\n",
             cause_of(summary.ending), summary.total_time);
}

void print_profile(const Profile& profile, std::int64_t steps) {
  std::vector<std::pair<std::string, StageTime>> stages(profile.begin(), profile.end());
  std::ranges::sort(stages, std::greater(), [](const auto& stage) { return stage.second.seconds; });
  StageTime total;
  for (const auto& [name, stage] : stages) {
    total.seconds += stage.seconds;
    total.launches += stage.launches;
  }
  stages.emplace_back("all stages", total);

  fmt::print("\n {:<32}{:>14}{:>10}{:>16}\n\n", "Profile by Stage :", "us/step", "percent",
             "launches/step");
  const double per_step = 1 / static_cast<double>(steps);
  for (const auto& [name, stage] : stages) {
    fmt::print("   {:<30}{}{}{}\n", name, fixed(1e6 * stage.seconds * per_step, 14, 1),
               fixed(100 * stage.seconds / total.seconds, 10, 1),
               fixed(static_cast<double>(stage.launches) * per_step, 16, 2));
  }
}

}  // namespace

void DynamicLog::print_plan(const RunStart& start) const {
  const Scheme& scheme = plan_.scheme;
  print_heading("Molecular Dynamics Settings");
  print_settings(describe_lengths(plan_, start.steps));
  print_settings(describe_methods(plan_, start.progress.time()));
  print_setting("Overall Motion",
                scheme.removal_interval > 0
                    ? fmt::format("removed every {} steps", scheme.removal_interval)
                    : "not removed");
  print_setting("Degrees of Freedom", std::to_string(degrees_of_freedom(system_, scheme)));
  print_setting("Random Seed",
                std::to_string(static_cast<std::int64_t>(start.progress.given_seed)));
  print_setting("Start", start_name(start, scheme));
  if (start.progress.step == 0) {
    for (const auto& path : files_.filled()) {
      print_setting("Appending To", path.string() + ", after the frames of an earlier run");
    }
  }
  flush_output();
}

void DynamicLog::print_continuation(std::optional<bool> exactly) const {
  if (exactly) {
    print_setting("Continuation",
                  *exactly ? "bit for bit" : "from positions and velocities, with new forces");
  }
  if (plan_.verbose) {
    fmt::print("\n{:>10}{:>16}{:>16}{:>16}{:>11}{}\n\n", "MD Step", "E Total", "E Potential",
               "E Kinetic", "Temp", periodic_ ? "       Pres" : "");
  }
  flush_output();
}

void DynamicLog::expect_steps(std::int64_t steps) {
  meter_.emplace(
      Work{.unit = "steps", .total = steps, .nanoseconds_per_unit = plan_.scheme.time_step / 1000});
}

void DynamicLog::batch_ended(std::int64_t step) {
  if (meter_) meter_->update(step);
}

void DynamicLog::step_taken(std::int64_t step, const Observables<double>& state) {
  const Vec3d energies{state.total_energy, state.potential_energy, state.kinetic_energy};
  fmt::print("{:>10}{}{}{}\n", step, fixed(energies, 16, digits_.decimals),
             fixed(state.temperature, 11, 2), periodic_ ? fixed(state.pressure, 11, 2) : "");
}

void DynamicLog::block_ended(std::int64_t step, const Observables<Statistic>& averages) {
  const auto line = [](std::string_view label, const Statistic& value, std::string_view unit,
                       int decimals) {
    const int extra = std::max(0, decimals - 4);
    fmt::print(" {:<20}{} {:<12}(+/-{})\n", label, fixed(value.mean(), 15 + extra, decimals), unit,
               fixed(value.deviation(), 9 + extra, decimals));
  };
  fmt::print("\n Average Values for the Last {:5} Out of {:8} Dynamics Steps\n\n",
             std::min(plan_.steps_per_average, step), step);
  fmt::print(" {:<20}{} Picosecond\n", "Simulation Time",
             digits_.widening(plan_.time_of(step), 15));
  line("Total Energy", averages.total_energy, "Kcal/mole", digits_.decimals);
  line("Potential Energy", averages.potential_energy, "Kcal/mole", digits_.decimals);
  line("Kinetic Energy", averages.kinetic_energy, "Kcal/mole", digits_.decimals);
  line("Temperature", averages.temperature, "Kelvin", 2);
  if (periodic_) {
    line("Pressure", averages.pressure, "Atmosphere", 2);
    line("Density", averages.density, "Grams/cc", digits_.decimals);
  }
  flush_output();
}

void DynamicLog::frame_saved(std::int64_t step, const Observables<double>& state,
                             const Cell& cell) {
  const auto line = [&](std::string_view label, double value, std::string_view unit) {
    fmt::print(" Current {:<12}{} {}\n", label, digits_.widening(value, 15), unit);
  };
  fmt::print("\n Instantaneous Values for Frame Saved at {:9} Dynamics Steps\n\n", step);
  line("Time", plan_.time_of(step), "Picosecond");
  line("Potential", state.potential_energy, "Kcal/mole");
  line("Kinetic", state.kinetic_energy, "Kcal/mole");
  if (cell.periodic()) {
    const int decimals = std::max(6, digits_.decimals);
    fmt::print(" {:<21}{}\n", "Lattice Lengths", fixed(cell.lengths, 8 + decimals, decimals));
    fmt::print(" {:<21}{}\n", "Lattice Angles", fixed(cell.angles, 8 + decimals, decimals));
  }
  fmt::print(" Frame Number {:22}\n", files_.cycle().value_or(++frames_));
  if (files_.trajectory()) {
    fmt::print(" Coordinate File             {}\n", files_.trajectory()->string());
  }
  record_saved_frame(step, plan_.time_of(step), state, cell);
  flush_output();
}

void DynamicLog::frame_summed(const FrameSums& sums) {
  const int decimals = std::max(6, digits_.decimals);
  const auto total = [&](std::string_view name, const FrameSums::ByType& by_type) {
    if (by_type.empty()) return;
    Vec3d sum{};
    for (const auto& [type, part] : by_type) sum += part;
    fmt::print(" {:<21}{}\n", fmt::format("System {} Dipole", name),
               fixed(sum, 14 + decimals, decimals));
  };
  const auto table = [](std::string_view name, std::string_view column,
                        const FrameSums::ByType& by_type) {
    if (by_type.empty()) return;
    const auto heading = [&](char axis) { return fmt::format("{}-{}", axis, column); };
    fmt::print(" {} by Atom Type:\n Type{:>20}{:>20}{:>20}\n", name, heading('X'), heading('Y'),
               heading('Z'));
    for (const auto& [type, sum] : by_type) fmt::print("{:5}{}\n", type, fixed(sum, 20, 6));
  };
  total("Charge", sums.charge_dipoles);
  total("Static", sums.static_dipoles);
  total("Induced", sums.induced_dipoles);
  table("Charge Dipole", "UCharge", sums.charge_dipoles);
  table("Static Dipole", "UStatic", sums.static_dipoles);
  table("Induced Dipole", "UInduce", sums.induced_dipoles);
  table("Velocity", "Velocity", sums.velocities);
  flush_output();
}

void DynamicLog::mesh_refined(std::int64_t step, const std::array<int, 3>& grid) {
  fmt::print("\n The cell has grown, so after {} steps the Ewald grid is {} x {} x {}\n", step,
             grid[0], grid[1], grid[2]);
  flush_output();
}

void DynamicLog::print_summary(const RunSummary& summary) const {
  record_summary(summary, plan_, files_);
  print_ending(summary);
  if (!summary.profile.empty()) print_profile(summary.profile, summary.steps);
  if (const auto [solves, iterations] = summary.solver; solves > 0) {
    fmt::print("\n Mean Dipole Solver Iterations {}\n",
               fixed(static_cast<double>(iterations) / static_cast<double>(solves), 11, 2));
  }
  print_performance(nanoseconds_per_day(summary, plan_), summary.seconds,
                    {{"Steps", std::to_string(summary.steps)},
                     {"Updates", std::to_string(summary.frames)},
                     {"Time Step", fixed(femtoseconds * plan_.scheme.time_step, 18, 4)},
                     {"Atoms", std::to_string(system_.atom_count())}});
}

void print_performance(double speed, double seconds, const LabelledValues& figures) {
  const auto line = [](std::string_view label, std::string_view value) {
    fmt::print("{:15}{:<9}{:>18}\n", "", label, value);
  };
  fmt::print("\n Performance:  ns/day   {}\n", fixed(speed, 18, 4));
  line("Wall Time", fixed(seconds, 18, 4));
  for (const auto& [label, value] : figures) line(label, value);
}

}  // namespace polmd::cli
