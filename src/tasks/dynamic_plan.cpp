#include "tasks/dynamic_plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <random>

#include "io/input_error.hpp"
#include "io/numbers.hpp"

namespace polmd {
namespace {

constexpr double femtosecond = 1e-3;  // ps

bool names_temperature(const Keywords& keywords, const RunRequest& request) {
  return request.temperature || keywords.has("temperature");
}

Ensemble ensemble_of(const Keywords& keywords, const RunRequest& request) {
  if (request.ensemble) return *request.ensemble;
  const bool heated = keywords.has("ensemble")
                          ? keywords.choice("ensemble") == "nvt"
                          : names_temperature(keywords, request) || keywords.has("thermostat");
  return heated ? Ensemble::nvt : Ensemble::nve;
}

void refuse_constant_pressure(Ensemble ensemble, const Cell& cell) {
  if (ensemble != Ensemble::nph && ensemble != Ensemble::npt) return;
  const std::string_view name = ensemble == Ensemble::nph ? "NPH (mode 3)" : "NPT (mode 4)";
  if (!cell.periodic()) {
    throw InputError(fmt::format("{} needs a periodic box, and this system has none", name),
                     "run NVE (mode 1) or NVT (mode 2)");
  }
  throw InputError(fmt::format("{} is not supported: the engine has no barostat", name),
                   "run NVE (mode 1) or NVT (mode 2)");
}

void refuse_massless_atoms(const Input& input) {
  for (int atom = 0; atom < input.system.atom_count(); ++atom) {
    if (input.system.masses[atom] > 0) continue;
    throw InputError(input.topology.describe(atom) + " has no mass, so dynamics cannot move it");
  }
}

/// RESPA-INNER is a count if it is a whole number, and else the longest inner step in fs. DSHORT is
/// that step in ps.
int inner_steps_of(const Keywords& keywords, double time_step) {
  constexpr double usual_inner_step = 0.5;  // fs
  constexpr int most = 1000;
  // The margin keeps a quotient that rounding has lifted over a whole number from adding a step.
  const auto steps_within = [&](double longest) { return std::ceil(time_step / longest - 1e-9); };
  double count = std::round(time_step / usual_inner_step);
  if (const Record* record = keywords.latest({"respa-inner", "dshort"})) {
    const double value = keywords.real(record->name);
    if (record->name == "dshort") {
      count = steps_within(value / femtosecond);
    } else {
      count = parse_integer(record->field(0).text) ? value : steps_within(value);
    }
  }
  if (count > most) {
    throw InputError(
        fmt::format("a time step of {:g} fs would have {:g} inner steps; the limit is {}",
                    time_step, count, most),
        "shorten the time step, or change RESPA-INNER");
  }
  return std::max(1, static_cast<int>(count));
}

/// A seed that is drawn fits the RANDOMSEED keyword, so that the run can be repeated.
std::uint64_t seed_of(const Keywords& keywords) {
  if (keywords.has("randomseed")) return keywords.integer("randomseed");
  std::random_device entropy;
  return std::uniform_int_distribution<int>(1)(entropy);
}

}  // namespace

RunPlan plan_run(const Input& input, const RunRequest& request) {
  const Keywords& keywords = input.keywords;
  const Ensemble ensemble = ensemble_of(keywords, request);
  refuse_constant_pressure(ensemble, input.configuration.cell);
  refuse_massless_atoms(input);

  const double time_step = request.time_step.value_or(keywords.real("time-step"));
  const double save_interval = request.save_interval.value_or(keywords.real("save-interval"));
  const double temperature = request.temperature.value_or(keywords.real("temperature"));
  const std::string_view integrator = keywords.choice("integrator");

  RunPlan plan;
  plan.respa = integrator.ends_with("respa");
  plan.end_time = request.end_time;
  plan.steps = request.steps.value_or(request.end_time && !keywords.has("steps")
                                          ? std::numeric_limits<std::int64_t>::max()
                                          : keywords.integer("steps"));
  plan.steps_per_frame =
      std::llround(std::clamp(save_interval / (time_step * femtosecond), 1.0, 1e18));
  plan.steps_per_average = keywords.has("printout") ? keywords.integer("printout") : 100;
  plan.verbose = keywords.has("verbose");

  Scheme& scheme = plan.scheme;
  scheme.time_step = time_step * femtosecond;
  if (plan.respa) scheme.inner_steps = inner_steps_of(keywords, time_step);
  if (integrator == "beeman" || integrator == "brespa") {
    scheme.beeman_mixing = static_cast<double>(keywords.integer("beeman-mixing"));
  }
  if (ensemble == Ensemble::nvt) {
    keywords.check(Use::thermostat);
    scheme.bath = {.temperature = temperature, .coupling_time = keywords.real("tau-temperature")};
  }
  if (scheme.bath || names_temperature(keywords, request)) scheme.first_temperature = temperature;
  scheme.removal_interval = keywords.integer("remove-inertia");
  if (const Record* record = keywords.find("degrees-freedom")) {
    scheme.degrees_of_freedom = record->integer(0);
  }
  scheme.seed = seed_of(keywords);
  return plan;
}

}  // namespace polmd
