#include "cli/dynamic_methods.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace polmd::cli {
namespace {

std::string describe_integrator(const RunPlan& plan) {
  const Scheme& scheme = plan.scheme;
  std::string form = scheme.heats_by(Heating::langevin) ? "BAOAB" : "Verlet";
  if (scheme.beeman_mixing) form = fmt::format("Beeman (mixing {:g})", *scheme.beeman_mixing);
  if (!plan.respa) return form;
  const int middle_steps = scheme.middle_steps();
  const std::string inner =
      fmt::format("{} x {:g} fs inner steps", scheme.inner_steps / middle_steps,
                  1000 * scheme.inner_time_step());
  if (!scheme.middle) return fmt::format("RESPA, {} form, {}", form, inner);
  return fmt::format("RESPA1, {} form, {} x {:g} fs middle steps of {}", form, middle_steps,
                     1000 * scheme.time_step / middle_steps, inner);
}

std::string describe_thermostat(const Bath& bath) {
  if (bath.method == Heating::langevin) {
    return fmt::format("Langevin friction of {:g}/ps", 1 / bath.coupling_time);
  }
  if (bath.method == Heating::andersen) {
    return fmt::format("Andersen thermostat with {:g} ps between collisions", bath.coupling_time);
  }
  const char* name = bath.method == Heating::bussi       ? "Bussi"
                     : bath.method == Heating::berendsen ? "Berendsen"
                                                         : "Nose-Hoover chain";
  return fmt::format("{} thermostat with tau {:g} ps", name, bath.coupling_time);
}

double temperature_at(const Bath& bath, double time) {
  if (!bath.ramp) return bath.temperature;
  const auto [temperature, start, length] = *bath.ramp;
  return std::lerp(bath.temperature, temperature, std::clamp((time - start) / length, 0.0, 1.0));
}

std::string describe_ramp(const Bath::Ramp& ramp, double time) {
  const double end = ramp.start + ramp.length;
  const std::string course = fmt::format("to {:g} K, between the total times {:g} and {:g} ps",
                                         ramp.final_temperature, ramp.start, end);
  return fmt::format(
      "{}{}", course,
      time < end ? ""
                 : fmt::format("; already over: to ramp from here, set RAMP-START {:.10g}", time));
}

std::string describe_ensemble(const Scheme& scheme, double time) {
  if (!scheme.bath) return scheme.barostat ? "NPH" : "NVE";
  return fmt::format("{} at {:g} K, {}", scheme.barostat ? "NPT" : "NVT",
                     temperature_at(*scheme.bath, time), describe_thermostat(*scheme.bath));
}

std::string describe_barostat(const Barostat& barostat) {
  constexpr std::array freedoms{"isotropic", "semi-isotropic", "anisotropic"};
  constexpr std::array names{"Bussi", "Berendsen", "Nose-Hoover"};
  const std::string method =
      barostat.method == Pressing::monte_carlo
          ? fmt::format("Monte Carlo on {} groups, up to {:g} Ang^3 every {} steps",
                        barostat.groups.size(), barostat.moves.largest, barostat.trial_interval)
          : fmt::format("{} with tau {:g} ps", names.at(static_cast<std::size_t>(barostat.method)),
                        barostat.coupling_time);
  return fmt::format("{:g} atm, {}, {}", barostat.pressure,
                     freedoms.at(static_cast<std::size_t>(barostat.freedom)), method);
}

}  // namespace

LabelledValues describe_lengths(const RunPlan& plan, std::int64_t steps) {
  return {{"Run Length", fmt::format("{} x {:g} fs = {:g} ps", steps, 1000 * plan.scheme.time_step,
                                     plan.time_of(steps))},
          {"Save Interval", fmt::format("{:g} ps", plan.time_of(plan.steps_per_frame))}};
}

LabelledValues describe_methods(const RunPlan& plan, double time) {
  const Scheme& scheme = plan.scheme;
  LabelledValues lines{{"Integrator", describe_integrator(plan)},
                       {"Ensemble", describe_ensemble(scheme, time)}};
  if (scheme.bath && scheme.bath->ramp) {
    lines.emplace_back("Temperature Ramp", describe_ramp(*scheme.bath->ramp, time));
  }
  if (scheme.barostat) lines.emplace_back("Barostat", describe_barostat(*scheme.barostat));
  for (const std::string& stand_in : plan.stand_ins) lines.emplace_back("Stand-in", stand_in);
  if (!scheme.constraints.empty()) {
    lines.emplace_back("Constraints", fmt::format("{} distances", scheme.constraints.size()));
  }
  if (!scheme.masses.empty()) lines.emplace_back("Masses", "heavy hydrogens");
  return lines;
}

}  // namespace polmd::cli
