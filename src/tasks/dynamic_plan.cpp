#include "tasks/dynamic_plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <random>

#include "io/input_error.hpp"
#include "io/numbers.hpp"
#include "model/heavy_hydrogen.hpp"
#include "physics/units.hpp"
#include "tasks/dynamic_baths.hpp"

namespace polmd {
namespace {

constexpr double femtosecond = 1e-3;  // ps

bool names_temperature(const Keywords& keywords, const RunRequest& request) {
  return request.temperature || keywords.has("temperature");
}

Ensemble ensemble_of(const Input& input, const RunRequest& request) {
  const Keywords& keywords = input.keywords;
  if (request.ensemble) return *request.ensemble;
  if (keywords.has("ensemble")) {
    const std::string_view name = keywords.choice("ensemble");
    if (name.starts_with("nv")) return name == "nve" ? Ensemble::nve : Ensemble::nvt;
    return name == "nph" ? Ensemble::nph : Ensemble::npt;
  }
  const bool names_both = keywords.choice("integrator") == "nose-hoover";
  // One key file often serves both a liquid and its gas, which has no use for the barostat.
  const bool pressed = keywords.has("barostat") || keywords.has("target-pressure") || names_both ||
                       names_piston(keywords);
  if (request.pressure || (pressed && input.configuration.cell.box())) return Ensemble::npt;
  const bool heated = names_temperature(keywords, request) || keywords.has("thermostat") ||
                      keywords.has("final-temperature") || names_both || names_langevin(keywords);
  return heated ? Ensemble::nvt : Ensemble::nve;
}

void check_pressure(const Input& input, const RunRequest& request, Ensemble ensemble) {
  if (ensemble == Ensemble::nve || ensemble == Ensemble::nvt) {
    if (!request.pressure) return;
    throw InputError("a run at constant volume has no use for a pressure",
                     "run NPH (mode 3) or NPT (mode 4)");
  }
  if (input.configuration.cell.box()) return;
  const std::string_view name = ensemble == Ensemble::nph ? "NPH (mode 3)" : "NPT (mode 4)";
  throw InputError(fmt::format("{} needs a periodic box, and this system has none", name),
                   "run NVE (mode 1) or NVT (mode 2)");
}

/// PRESSURE names how the cell may change, and a run at constant volume never reads it.
void refuse_numeric_pressure(const Keywords& keywords) {
  for (const Record& line : keywords.records("pressure")) {
    if (line.size() == 0 || !parse_real(line.field(0).text)) continue;
    throw line.error_at(0, "expected iso, semi or aniso", "did you mean target-pressure?");
  }
}

void refuse_massless_atoms(const Input& input) {
  std::vector<bool> placed(input.system.atom_count());
  for (const MasslessSite& site : input.system.massless_sites) placed[site.site] = true;
  for (int atom = 0; atom < input.system.atom_count(); ++atom) {
    if (placed[atom] || input.system.masses[atom] > 0 || input.system.inactive.has(atom)) continue;
    throw InputError(input.topology.describe(atom) + " has no mass, so dynamics cannot move it",
                     "freeze water places the site of a four-site water");
  }
}

/// Those that the key asks to save with each frame.
void refuse_missing_fields(const Input& input) {
  const Keywords& keywords = input.keywords;
  const Record* line = keywords.latest({"save-udirect", "save-defield", "save-tefield"});
  if (line == nullptr) return;
  const std::optional<Electrostatics>& model = input.system.electrostatics;
  if (!model || !model->polarization) throw line->error("this system has no polarization");
  if (keywords.real("exfld-freq") != 0) {
    throw line->error("this engine lacks that output in an alternating field");
  }
  if (keywords.has("save-tefield") && model->exchange) {
    throw keywords.find("save-tefield")
        ->error("this engine lacks that output with exchange polarization");
  }
}

/// The margin keeps a quotient that rounding has lifted over a whole number from adding a step.
double steps_within(double time, double longest) {
  return std::max(1.0, std::ceil(time / longest - 1e-9));
}

/// The inner steps in a time, in fs. RESPA-INNER is their count if it is a whole number, and else
/// the longest one in fs. DSHORT is that step in ps.
std::optional<double> named_inner_steps(const Keywords& keywords, double time) {
  const Record* record = keywords.latest({"respa-inner", "dshort"});
  if (record == nullptr) return {};
  const double value = keywords.real(record->name);
  if (record->name == "dshort") return steps_within(time, value / femtosecond);
  return parse_integer(record->field(0).text) ? value : steps_within(time, value);
}

/// Divides a time step, in fs, among the levels of RESPA. The usual inner steps are Tinker's 0.5 fs
/// for two levels, and Tinker-HP's 0.25 fs for three.
void divide_step(Scheme& scheme, const Keywords& keywords, double time_step) {
  constexpr int most = 1000;
  const bool has_middle = keywords.choice("integrator").ends_with("respa1");
  const double span = has_middle ? keywords.real("dinter") / femtosecond : time_step;
  const double middle_steps = steps_within(time_step, span);
  const double usual =
      has_middle ? steps_within(span, 0.25) : std::max(1.0, std::round(span / 0.5));
  const double count = middle_steps * named_inner_steps(keywords, span).value_or(usual);
  if (count > most) {
    throw InputError(
        fmt::format("a time step of {:g} fs would have {:g} inner steps; the limit is {}",
                    time_step, count, most),
        "shorten the time step, or change RESPA-INNER");
  }
  scheme.inner_steps = static_cast<int>(count);
  if (has_middle) scheme.middle = {static_cast<int>(middle_steps), short_ranges_of(keywords)};
}

std::vector<double> heavy_masses_of(const Input& input) {
  const Record* line = input.keywords.find("heavy-hydrogen");
  if (line == nullptr) return {};
  const double target = line->real_or(0, 4);
  if (target < 1) throw line->error_at(0, "expected a mass of at least 1 g/mol");
  return heavy_hydrogen_masses(input.topology, target);
}

std::vector<std::string> stand_ins_of(const Input& input, const Scheme& scheme) {
  const Keywords& keywords = input.keywords;
  const std::string_view integrator = keywords.choice("integrator");
  std::vector<std::string> notes;
  if (names_langevin(keywords) && !scheme.bath) {
    notes.push_back(fmt::format("Verlet for {}, since this ensemble has no friction", integrator));
  } else if (names_langevin(keywords) && !integrator.starts_with("baoab") &&
             integrator != "srespa") {
    notes.push_back(fmt::format("BAOAB for {}, which samples the same ensemble", integrator));
  }
  if (scheme.barostat && input.system.inactive.any() &&
      keywords.choice("barostat") != "montecarlo") {
    notes.emplace_back("the barostat above, since only it can leave the inactive atoms in place");
  } else if (scheme.barostat && names_piston(keywords)) {
    notes.emplace_back("the barostat above for the Langevin piston");
  }
  return notes;
}

/// Tethers resist a change of volume at once, however soft the system is once they have relaxed. A
/// barostat that follows the pressure overshoots if it corrects too much of that in a step.
void slow_barostat_for_tethers(const Input& input, RunPlan& plan) {
  constexpr double largest_correction = 0.25;
  Barostat& barostat = plan.scheme.barostat.value();
  if (barostat.method != Pressing::bussi && barostat.method != Pressing::berendsen) return;
  const double modulus = input.system.restraints.strain_stiffness() * units::atmospheres /
                         (9 * input.configuration.cell.lattice().volume);
  const double least =
      barostat.compressibility * modulus * plan.scheme.time_step / largest_correction;
  if (barostat.coupling_time >= least) return;
  plan.stand_ins.push_back(fmt::format(
      "that tau for {:g} ps, which the restraints would make unstable", barostat.coupling_time));
  barostat.coupling_time = least;
}

/// A seed that is drawn fits the RANDOMSEED keyword, so that the run can be repeated.
std::uint64_t seed_of(const Keywords& keywords) {
  if (keywords.has("randomseed")) return keywords.integer("randomseed");
  std::random_device entropy;
  return std::uniform_int_distribution<int>(1)(entropy);
}

}  // namespace

std::int64_t RunPlan::steps_in(double time) const {
  return std::llround(std::clamp(time / scheme.time_step, 1.0, 1e18));
}

RunPlan plan_run(const Input& input, const RunRequest& request) {
  const Keywords& keywords = input.keywords;
  const Ensemble ensemble = ensemble_of(input, request);
  refuse_numeric_pressure(keywords);
  check_pressure(input, request, ensemble);
  refuse_massless_atoms(input);
  refuse_missing_fields(input);

  const double time_step = request.time_step.value_or(keywords.real("time-step"));
  const double save_interval = request.save_interval.value_or(keywords.real("save-interval"));
  const double temperature = request.temperature.value_or(keywords.real("temperature"));
  const std::string_view integrator = keywords.choice("integrator");

  RunPlan plan;
  plan.respa = integrator.find("respa") != std::string_view::npos;
  plan.end_time = request.end_time;
  plan.steps = request.steps.value_or(request.end_time ? std::numeric_limits<std::int64_t>::max()
                                                       : keywords.integer("steps"));
  plan.steps_per_average = keywords.has("printout") ? keywords.integer("printout") : 100;
  plan.verbose = keywords.has("verbose");

  Scheme& scheme = plan.scheme;
  scheme.time_step = time_step * femtosecond;
  plan.steps_per_frame = plan.steps_in(save_interval);
  if (plan.respa) divide_step(scheme, keywords, time_step);
  scheme.masses = heavy_masses_of(input);
  scheme.constraints = assign_constraints(input);
  scheme.constraint_tolerance = keywords.real("freeze-eps");
  if (ensemble == Ensemble::nvt || ensemble == Ensemble::npt)
    scheme.bath = bath_of(input, temperature);
  if (ensemble == Ensemble::nph || ensemble == Ensemble::npt) {
    scheme.barostat = barostat_of(input, request.pressure, scheme);
    if (input.system.has_applied_field() && scheme.barostat->method != Pressing::monte_carlo) {
      throw input.keywords.find("external-field")
          ->error("the virial in a field is not a pressure", "use barostat montecarlo");
    }
  }
  // A collision would leave Beeman's velocity a lag that belongs to the velocity before it.
  if ((integrator == "beeman" || integrator == "brespa") && !scheme.heats_by(Heating::andersen)) {
    scheme.beeman_mixing = static_cast<double>(keywords.integer("beeman-mixing"));
  }
  if (scheme.bath || names_temperature(keywords, request)) scheme.first_temperature = temperature;
  scheme.removal_interval =
      overall_modes(input.system, scheme) > 0 ? keywords.integer("remove-inertia") : 0;
  if (keywords.has("degrees-freedom"))
    scheme.degrees_of_freedom = keywords.integer("degrees-freedom");
  if (degrees_of_freedom(input.system, scheme) <= 0) {
    throw InputError("the constraints leave this system no degree of freedom",
                     "remove some, or let a rigid molecule move as a whole with INTEGRATOR BAOAB");
  }
  scheme.seed = seed_of(keywords);
  plan.stand_ins = stand_ins_of(input, scheme);
  if (scheme.barostat) slow_barostat_for_tethers(input, plan);
  return plan;
}

}  // namespace polmd
