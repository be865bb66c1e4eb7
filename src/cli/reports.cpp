#include "cli/reports.hpp"

#include <fmt/format.h>

#include "physics/units.hpp"
#include "tasks/dynamic_averages.hpp"

namespace polmd::cli {

void print_total_energy(double energy, Digits digits, Json& result) {
  fmt::print("\n Total Potential Energy :{} Kcal/mole\n", digits.within(energy, 24));
  result.set("potential_kcal_mol", energy);
}

double print_pressure(std::string_view label, const Symmetric<double>& virial,
                      const Lattice& lattice, int atom_count) {
  constexpr double temperature = 298;
  const double kinetic_energy = 1.5 * atom_count * units::gas_constant * temperature;
  const double pressure = virial_pressure(kinetic_energy, virial, lattice.volume);
  fmt::print("{:36}{} Atmospheres\n", label, fixed(pressure, 13, 3));
  return pressure;
}

}  // namespace polmd::cli
