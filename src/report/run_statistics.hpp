// The averages and the energy drift of a run, from its table.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "io/thermo_table.hpp"
#include "statistics/estimate.hpp"

namespace polmd {

struct RunQuantity {
  std::string_view name;  ///< for scripts
  std::string_view label, unit;
  int decimals;  ///< where no error suggests a number
  std::vector<double> ThermoTable::* values;
  bool is_headline = false;
};

struct RunAverage {
  RunQuantity quantity;
  Estimate mean;  ///< its error allows for correlation, and is infinite for too few frames
  double deviation = 0, least = 0, most = 0;
};

/// Of a straight line through the total energy.
struct EnergyDrift {
  Estimate slope;        ///< kcal/mol/ns
  Estimate per_freedom;  ///< kT/ns for each degree of freedom
};

struct RunStatistics {
  double from = 0;  ///< ps: the later frames count
  std::size_t frames = 0;
  std::vector<RunAverage> averages;  ///< without what the run lacks, as a gas lacks a density
  std::optional<EnergyDrift> drift;
};

/// By default over the second half of the time. Throws an `InputError` if no frame is that late.
RunStatistics run_statistics(const ThermoTable& table, std::optional<double> from = {});

}  // namespace polmd
