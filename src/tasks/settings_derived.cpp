#include "tasks/settings_derived.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "model/keyword_index.hpp"

namespace polmd {
namespace {

using Derived = std::map<std::string_view, DerivedSetting>;

std::string setting_text(double value) {
  return std::isfinite(value) ? fmt::format("{:.6g}", value) : "none";
}

void derive_ranges(Derived& settings, const System& system) {
  if (system.van_der_waals) {
    settings["vdw-cutoff"] = {setting_text(system.van_der_waals->cutoff), {"cutoff"}};
    settings["vdw-taper"] = {setting_text(system.van_der_waals->taper_start), {"taper"}};
  }
  if (!system.electrostatics) return;
  const Electrostatics& term = *system.electrostatics;
  settings[term.ewald ? "ewald-cutoff" : "mpole-cutoff"] = {setting_text(term.cutoff), {"cutoff"}};
  if (!term.ewald) return;
  settings["ewald-alpha"] = {setting_text(term.ewald->coefficient)};
  settings["pme-grid"] = {fmt::format("{}", fmt::join(term.ewald->grid, " "))};
  if (term.polarization && term.polarization->ewald) {
    settings["pewald-alpha"] = {setting_text(term.polarization->ewald->coefficient)};
  }
}

void derive_baths(Derived& settings, const Scheme& scheme) {
  if (scheme.bath) settings["tau-temperature"] = {setting_text(scheme.bath->coupling_time)};
  if (!scheme.barostat) return;
  constexpr std::array freedoms{"iso", "semi", "aniso"};
  settings["tau-pressure"] = {setting_text(scheme.barostat->coupling_time)};
  settings["pressure"] = {freedoms.at(static_cast<std::size_t>(scheme.barostat->freedom)),
                          {"semiiso-pressure", "aniso-pressure"}};
}

void derive_from_request(Derived& settings, const RunRequest& request) {
  const auto requested = [&](std::string_view name, const std::optional<double>& value) {
    if (value) settings[name] = {setting_text(*value), {}, true};
  };
  requested("time-step", request.time_step);
  requested("save-interval", request.save_interval);
  requested("temperature", request.temperature);
  requested("target-pressure", request.pressure);
  if (request.end_time) settings["steps"] = {fmt::format("to {} ps", *request.end_time), {}, true};
  if (request.steps) settings["steps"] = {std::to_string(*request.steps), {}, true};
}

struct Need {
  std::string_view what;
  bool met;
};

Need need_of_use(Use use, const System& system, const Scheme& scheme) {
  const auto& electrostatics = system.electrostatics;
  switch (use) {
    case Use::van_der_waals:
      return {"van der Waals energy", system.van_der_waals.has_value()};
    case Use::electrostatics:
      return {"electrostatics", electrostatics.has_value()};
    case Use::polarization:
      return {"polarization", electrostatics && electrostatics->polarization};
    case Use::ewald:
      return {"an Ewald sum", electrostatics && electrostatics->ewald};
    case Use::thermostat:
      return {"a thermostat", scheme.bath.has_value()};
    case Use::barostat:
      return {"a barostat", scheme.barostat.has_value()};
    case Use::moments:
      return {"`analyze M`", false};
    case Use::minimization:
      return {"`minimize`", false};
    default:
      return {"", true};
  }
}

}  // namespace

Derived derived_settings(const Input& input, const RunRequest& request, const RunPlan& plan) {
  const Scheme& scheme = plan.scheme;
  Derived settings;
  settings["ensemble"] = {
      scheme.barostat ? (scheme.bath ? "npt" : "nph") : (scheme.bath ? "nvt" : "nve"),
      {},
      request.ensemble.has_value()};
  settings["printout"] = {std::to_string(plan.steps_per_average)};
  settings["respa-inner"] = {std::to_string(scheme.inner_steps), {"dshort"}};
  derive_ranges(settings, input.system);
  derive_baths(settings, scheme);
  derive_from_request(settings, request);
  return settings;
}

std::optional<std::string_view> unmet_need(std::string_view name, const Input& input,
                                           const RunPlan& plan) {
  const System& system = input.system;
  const Scheme& scheme = plan.scheme;
  const auto of_use = [&](Use use) { return need_of_use(use, system, scheme); };
  if (const Need need = of_use(find_keyword(name)->keyword->use); !need.met) return need.what;

  const bool is_short = name.find("short-") != std::string_view::npos || name == "dinter";
  if (is_short && !scheme.middle) return "RESPA1";
  const bool langevin = scheme.heats_by(Heating::langevin);
  const bool andersen = scheme.heats_by(Heating::andersen);
  const bool trials = scheme.barostat && scheme.barostat->method == Pressing::monte_carlo;
  const std::vector<std::pair<std::vector<std::string_view>, Need>> needs{
      {{"vdw-cutoff", "vdw-taper"}, of_use(Use::van_der_waals)},
      {{"vdw-taper"},
       {"a cutoff", system.van_der_waals && std::isfinite(system.van_der_waals->cutoff)}},
      {{"ewald-cutoff", "ewald-alpha", "pewald-alpha", "pme-grid", "pme-order", "ppme-order"},
       of_use(Use::ewald)},
      {{"pewald-alpha", "ppme-order", "polar-predict"}, of_use(Use::polarization)},
      {{"mpole-cutoff"}, {"multipoles without an Ewald sum", !of_use(Use::ewald).met}},
      {{"ele-lambda", "vdw-lambda", "tors-lambda"}, {"a ligand", input.alchemy.has_ligand()}},
      {{"temperature"}, {"a temperature", scheme.first_temperature > 0}},
      {{"beeman-mixing"}, {"Beeman's velocities", scheme.beeman_mixing.has_value()}},
      {{"respa-inner", "dshort"}, {"RESPA", plan.respa}},
      {{"friction"}, {"Langevin dynamics", langevin}},
      {{"thermostat", "tau-temperature"}, {"an integrator without friction", !langevin}},
      {{"collision"}, {"Andersen's thermostat", andersen}},
      {{"tau-temperature"}, {"a thermostat other than Andersen's", !andersen}},
      {{"ramp-start"}, {"a ramp", scheme.bath && scheme.bath->ramp}},
      {{"volume-trial", "volume-move", "volume-scale", "isoratio"},
       {"the Monte Carlo barostat", trials}},
      {{"tau-pressure", "compress"}, {"a barostat other than Monte Carlo", !trials}},
      {{"freeze-eps"}, {"constraints", !scheme.constraints.empty()}},
      {{"remove-inertia"}, {"a thermostat that keeps the momentum", scheme.conserves_momentum()}},
  };
  for (const auto& [names, need] : needs) {
    if (!need.met && std::ranges::count(names, name) > 0) return need.what;
  }
  return {};
}

}  // namespace polmd
