#include "tasks/dynamic_baths.hpp"

#include <cmath>

namespace polmd {
namespace {

std::optional<Bath::Ramp> ramp_of(const Keywords& keywords) {
  const Record* line = keywords.latest({"final-temperature", "ramp-start", "ramp-time"});
  if (line == nullptr) return {};
  if (!keywords.has("final-temperature") || !keywords.has("ramp-time")) {
    throw line->error("a ramp needs both final-temperature and ramp-time");
  }
  return Bath::Ramp{keywords.real("final-temperature"), keywords.real("ramp-start"),
                    keywords.real("ramp-time")};
}

/// INTEGRATOR NOSE-HOOVER stands for both that thermostat and that barostat.
std::string_view method_of(const Keywords& keywords, std::string_view keyword) {
  return keywords.choice(keywords.choice("integrator") == "nose-hoover" ? "integrator" : keyword);
}

Pressing pressing_of(const Keywords& keywords) {
  const std::string_view name = method_of(keywords, "barostat");
  if (name == "montecarlo") return Pressing::monte_carlo;
  if (name == "nose-hoover") return Pressing::nose_hoover;
  return name == "berendsen" ? Pressing::berendsen : Pressing::bussi;
}

CellFreedom freedom_of(const Keywords& keywords, const Cell& cell) {
  const Record* line = keywords.latest({"pressure", "aniso-pressure", "semiiso-pressure"});
  if (line == nullptr) return CellFreedom::isotropic;
  const std::string_view word = line->name == "pressure" ? keywords.choice("pressure") : line->name;
  if (word.starts_with("iso")) return CellFreedom::isotropic;
  if (cell.shape != CellShape::parallelepiped) {
    throw line->error("an octahedron or dodecahedron keeps its shape only under isotropic scaling");
  }
  if (pressing_of(keywords) == Pressing::nose_hoover) {
    throw line->error("the Nose-Hoover barostat is isotropic", "use barostat bussi or montecarlo");
  }
  return word.starts_with("semi") ? CellFreedom::semi_isotropic : CellFreedom::anisotropic;
}

/// Molecules, joined by the constraints between them; or atoms, if a molecule spans the cell.
IndexRows groups_of(const Input& input, std::span<const Constraint> constraints) {
  const int atoms = input.system.atom_count();
  const bool atomic = input.keywords.choice("volume-scale") == "atomic";
  if (atomic && !constraints.empty()) {
    throw input.keywords.find("volume-scale")->error("scaling atoms would break the constraints");
  }
  if (atomic || input.system.bonds_wrap) return linked_clusters(atoms, {}).members;
  return linked_clusters(atoms, constraints, input.topology.bonds).members;
}

}  // namespace

bool names_langevin(const Keywords& keywords) {
  const std::string_view name = keywords.choice("integrator");
  return name.starts_with("baoab") || name == "obabo" || name == "bbk" || name == "stochastic" ||
         name == "srespa";
}

bool names_piston(const Keywords& keywords) {
  return keywords.choice("integrator") == "lpiston" || keywords.choice("barostat") == "langevin";
}

Bath bath_of(const Input& input, double temperature) {
  const Keywords& keywords = input.keywords;
  keywords.check(Use::thermostat);
  const auto bath = [&](Heating method, double coupling_time) {
    return Bath{temperature, coupling_time, method, ramp_of(keywords)};
  };
  if (names_langevin(keywords)) return bath(Heating::langevin, 1 / keywords.real("friction"));
  const std::string_view name = method_of(keywords, "thermostat");
  if (name == "andersen") {
    const double per_picosecond = 1000 * keywords.real("collision");
    return bath(Heating::andersen, std::pow(input.system.atom_count(), 2.0 / 3) / per_picosecond);
  }
  if (name == "nose-hoover")
    return bath(Heating::nose_hoover, keywords.real_or("tau-temperature", 1));
  return bath(name == "bussi" ? Heating::bussi : Heating::berendsen,
              keywords.real_or("tau-temperature", 0.2));
}

Barostat barostat_of(const Input& input, std::optional<double> pressure, const Scheme& scheme) {
  const Keywords& keywords = input.keywords;
  keywords.check(Use::barostat);
  const Pressing method =
      input.system.inactive.any() ? Pressing::monte_carlo : pressing_of(keywords);
  const CellFreedom freedom = freedom_of(keywords, input.configuration.cell);
  if (method == Pressing::nose_hoover && !scheme.bath) {
    throw InputError("the Nose-Hoover barostat needs a temperature",
                     "run NPT (mode 4), or use another barostat");
  }
  if (keywords.real("isoratio") > 1) {
    throw keywords.find("isoratio")->error_at(0, "expected a share from 0 to 1");
  }
  const bool slow = method == Pressing::nose_hoover || freedom == CellFreedom::anisotropic;
  Barostat barostat{.method = method,
                    .freedom = freedom,
                    .pressure = pressure.value_or(keywords.real("target-pressure")),
                    .coupling_time = keywords.real_or("tau-pressure", slow ? 10 : 2),
                    .compressibility = keywords.real("compress"),
                    .trial_interval = keywords.integer("volume-trial"),
                    .moves = {keywords.real("volume-move"), keywords.real("isoratio")}};
  if (method == Pressing::monte_carlo) {
    barostat.groups = input.system.inactive.free_groups(groups_of(input, scheme.constraints));
  }
  return barostat;
}

}  // namespace polmd
