#include "tasks/settings_needs.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "model/keyword_index.hpp"

namespace polmd {
namespace {

struct Need {
  std::string_view what;
  bool met;
};

Need need_of_use(Use use, const System& system, const Scheme& scheme) {
  const auto& electrostatics = system.electrostatics;
  switch (use) {
    case Use::van_der_waals:
      return {"van der Waals energy", system.van_der_waals.has_value()};
    case Use::dispersion:
      return {"dispersion", system.dispersion.has_value()};
    case Use::charges:
      return {"partial charges", system.charges.has_value()};
    case Use::electrostatics:
      return {"electrostatics", electrostatics || system.charges};
    case Use::polarization:
      return {"polarization", electrostatics && electrostatics->polarization};
    case Use::ewald:
      return {"an Ewald sum", (electrostatics && electrostatics->ewald) ||
                                  (system.charges && system.charges->ewald)};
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
      {{"polar-predict"}, of_use(Use::polarization)},
      {{"exchange-polar"},
       {"exchange polarization", system.electrostatics && system.electrostatics->exchange}},
      {{"ele-lambda", "vdw-lambda", "tors-lambda"}, {"a ligand", input.alchemy.has_ligand()}},
      {{"exfld-freq"}, {"an external field", input.keywords.has("external-field")}},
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
