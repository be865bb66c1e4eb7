#include "cli/reports.hpp"

#include <fmt/format.h>

#include "physics/units.hpp"

namespace polmd::cli {

void print_total_energy(double energy, Digits digits, Json& result) {
  fmt::print("\n Total Potential Energy :{} Kcal/mole\n", digits.within(energy, 24));
  result.set("potential_kcal_mol", energy);
}

double print_pressure(std::string_view label, const Symmetric<double>& virial,
                      const Lattice& lattice, int atom_count) {
  constexpr double temperature = 298;
  const double pressure = units::atmospheres *
                          (atom_count * units::gas_constant * temperature - virial.trace() / 3) /
                          lattice.volume;
  fmt::print("{:36}{} Atmospheres\n", label, fixed(pressure, 13, 3));
  return pressure;
}

}  // namespace polmd::cli
