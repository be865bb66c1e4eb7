#include "dynamics/scheme.hpp"

#include <algorithm>

#include "physics/units.hpp"

namespace polmd {
namespace {

int moving_atoms(const System& system, const Scheme& scheme) {
  return system.atom_count() - static_cast<int>(std::ranges::count(masses_of(system, scheme), 0));
}

}  // namespace

std::vector<double> masses_of(const System& system, const Scheme& scheme) {
  std::vector<double> masses = scheme.masses.empty() ? system.masses : scheme.masses;
  for (int atom = 0; atom < system.atom_count(); ++atom) {
    if (system.inactive.has(atom)) masses[atom] = 0;
  }
  return masses;
}

int overall_modes(const System& system, const Scheme& scheme) {
  const int atoms = moving_atoms(system, scheme);
  if (atoms == 1 || !scheme.conserves_momentum()) return 0;
  if (system.restraints.anchored() || system.inactive.any() || system.has_applied_field()) return 0;
  if (system.cell_shape != CellShape::none) return 3;
  return atoms == 2 ? 5 : 6;
}

int degrees_of_freedom(const System& system, const Scheme& scheme) {
  const int held = static_cast<int>(scheme.constraints.size()) + overall_modes(system, scheme);
  return scheme.degrees_of_freedom.value_or(3 * moving_atoms(system, scheme) - held);
}

Thermostat thermostat_of(const System& system, const Scheme& scheme) {
  Thermostat thermostat{.degrees_of_freedom = degrees_of_freedom(system, scheme),
                        .seed = scheme.seed};
  if (!scheme.bath) return thermostat;
  const Bath& bath = *scheme.bath;
  thermostat.method = bath.method;
  thermostat.coupling = scheme.time_step / bath.coupling_time;
  thermostat.bath.first = units::gas_constant * bath.temperature;
  if (bath.ramp) {
    thermostat.bath.change =
        units::gas_constant * (bath.ramp->final_temperature - bath.temperature);
    thermostat.bath.start = (bath.ramp->start - scheme.time_origin) / scheme.time_step;
    thermostat.bath.steps = bath.ramp->length / scheme.time_step;
  }
  return thermostat;
}

Surroundings surroundings_of(const System& system, const Scheme& scheme) {
  const Barostat& barostat = scheme.barostat.value();
  return {barostat.pressure / units::atmospheres, barostat.freedom, thermostat_of(system, scheme)};
}

}  // namespace polmd
