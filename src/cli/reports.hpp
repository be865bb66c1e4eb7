// Lines that several subcommands print.
#pragma once

#include <string_view>

#include "cli/json.hpp"
#include "cli/output.hpp"
#include "physics/lattice.hpp"

namespace polmd::cli {

void print_total_energy(double energy, Digits digits, Json& result);

/// Adds the kinetic pressure of free atoms at 298 K to that of the virial, and returns the sum.
double print_pressure(std::string_view label, const Symmetric<double>& virial,
                      const Lattice& lattice, int atom_count);

}  // namespace polmd::cli
