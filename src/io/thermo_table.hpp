// BASE.thermo.csv, the table to which dynamics adds a row with each frame.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "io/source.hpp"

namespace polmd {

/// Columns of equal length. A cell that the file leaves empty, or lacks, is NaN.
struct ThermoTable {
  std::vector<double> time;  ///< ps, ascending: a run whose clock starts again follows the last
  std::vector<double> total_energy, potential_energy, kinetic_energy;  ///< kcal/mol
  std::vector<double> temperature, pressure, density;                  ///< K, atm, g/cm³
  std::vector<double> solver_iterations;
  std::vector<double> fresh_starts;  ///< the times at which a clock started again

  std::size_t size() const { return time.size(); }
};

/// The first line of the table: the step, and then the columns above.
std::string thermo_header();

/// Columns are found by their names. A last row that is still being written is left out.
ThermoTable parse_thermo_table(const Source& source);

}  // namespace polmd
