#include "cli/bar_report.hpp"

#include <fmt/format.h>

#include <utility>

#include "cli/output.hpp"
#include "cli/result.hpp"
#include "statistics/free_energies.hpp"

namespace polmd::cli {
namespace {

Json describe_trajectory(const BarTrajectory& trajectory) {
  return {{"title", trajectory.title},
          {"temperature_k", trajectory.temperature},
          {"frames", trajectory.frames.size()}};
}

void report_estimate(std::string_view label, std::string_view name, const Estimate& estimate) {
  fmt::print(" {:36}{} +/-{} Kcal/mol\n", label, fixed(estimate.value, 12, 4),
             fixed(estimate.error, 9, 4));
  record(fmt::format("{}_kcal_mol", name), estimate);
}

void report_sampling(const BarFile& file, const BarAnalysis& analysis) {
  fmt::print("\n Trajectory      Frames      Kelvin   Inefficiency   Independent Frames\n\n");
  Json trajectories = Json::array();
  for (int own = 0; own < 2; ++own) {
    const BarTrajectory& trajectory = file.at(own);
    const double inefficiency = analysis.inefficiencies.at(own);
    fmt::print(" {}, State {} {:11} {:11.2f} {:14.2f} {:20.0f}\n", own == 0 ? 'A' : 'B', own,
               trajectory.frames.size(), trajectory.temperature, inefficiency,
               static_cast<double>(trajectory.frames.size()) / inefficiency);
    Json description = describe_trajectory(trajectory);
    description.set("inefficiency", inefficiency);
    trajectories.append(std::move(description));
  }
  record("trajectories", std::move(trajectories));

  fmt::print("\n {:36}{:12.4f}\n", "Overlap of the States (at most 0.5)", analysis.overlap);
  record("overlap", analysis.overlap);
  if (analysis.overlap < least_good_overlap) {
    fmt::print(
        "\n The overlap is poor, below {}: these results and their uncertainties are\n"
        " unreliable. Add a state between the two.\n",
        least_good_overlap);
  }
}

}  // namespace

void report_bar_energies(const StatePair& states, const BarFile& file,
                         const std::filesystem::path& path) {
  fmt::print("\n");
  Json trajectories = Json::array();
  for (int own = 0; own < 2; ++own) {
    const InputFiles& files = states.at(own).files;
    fmt::print(" Evaluated {} frames of {}\n", file.at(own).frames.size(),
               files.coordinates.string());
    Json description = describe_trajectory(file.at(own));
    description.set("coordinates", files.coordinates);
    description.set("key", files.key);
    trajectories.append(std::move(description));
  }
  fmt::print("\n Potential Energy Values Written To :  {}\n", path.string());
  record("trajectories", std::move(trajectories));
  record("bar_file", path);
}

void report_bar_analysis(const BarFile& file, const BarAnalysis& analysis) {
  report_sampling(file, analysis);

  fmt::print("\n Free Energy Difference via FEP Method :\n\n");
  report_estimate("Free Energy via Forward FEP", "forward", analysis.forward);
  report_estimate("Free Energy via Backward FEP", "backward", analysis.backward);

  fmt::print("\n Free Energy Difference via BAR Method :\n\n");
  report_estimate("Free Energy via BAR Iteration", "free_energy", analysis.bar);
  report_estimate("Free Energy via BAR Bootstrap", "bootstrap", analysis.bootstrap);

  fmt::print("\n Enthalpy from Potential Energy Averages :\n\n");
  report_estimate("Average Energy for State 0", "mean_energy_0", analysis.mean_energies[0]);
  report_estimate("Average Energy for State 1", "mean_energy_1", analysis.mean_energies[1]);
  if (analysis.volume_work.value != 0) {
    report_estimate("PdV Work Term for 1 Atm", "volume_work", analysis.volume_work);
  }
  report_estimate("Enthalpy via Direct Estimate", "direct_enthalpy", analysis.direct_enthalpy);

  // autoBAR takes the last of these lines, among the last five of the output, as the sign of
  // success.
  fmt::print("\n Enthalpy and Entropy via BAR Method :\n\n");
  report_estimate("Enthalpy via BAR Estimate", "enthalpy", analysis.bar_enthalpy);
  fmt::print(" {:36}{} Kcal/mol/K\n", "Entropy via BAR Estimate", fixed(analysis.entropy, 12, 6));
  fmt::print(" {:36}{} Kcal/mol\n", "BAR Estimate of -T*dS",
             fixed(-file[0].temperature * analysis.entropy, 12, 4));
  record("entropy_kcal_mol_k", analysis.entropy);
}

}  // namespace polmd::cli
