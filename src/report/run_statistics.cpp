#include "report/run_statistics.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <span>

#include "io/input_error.hpp"
#include "statistics/correlation.hpp"

namespace polmd {
namespace {

/// Fewer frames do not show how they are correlated.
constexpr std::size_t least_frames_for_error = 10;

constexpr auto run_quantities = std::to_array<RunQuantity>({
    {"potential_kcal_mol", "Potential energy", "kcal/mol", 2, &ThermoTable::potential_energy, true},
    {"total_kcal_mol", "Total energy", "kcal/mol", 2, &ThermoTable::total_energy},
    {"temperature_k", "Temperature", "K", 1, &ThermoTable::temperature, true},
    {"kinetic_kcal_mol", "Kinetic energy", "kcal/mol", 2, &ThermoTable::kinetic_energy},
    {"pressure_atm", "Pressure", "atm", 0, &ThermoTable::pressure, true},
    {"density_g_cm3", "Density", "g/cm³", 4, &ThermoTable::density, true},
    {"solver_iterations", "Dipole solver", "iterations", 2, &ThermoTable::solver_iterations},
});

RunAverage average_of(const RunQuantity& quantity, const Series& values) {
  const auto [least, most] = std::ranges::minmax(values);
  if (least == most && values.size() > 1) return {quantity, {least, 0}, 0, least, most};
  Estimate centre{mean(values), INFINITY};
  if (values.size() >= least_frames_for_error) centre = correlated_mean(values);
  const double variance = squared_deviations(values) / static_cast<double>(values.size());
  return {quantity, centre, std::sqrt(variance), least, most};
}

/// By least squares. Each residual's pull on the slope gives the error.
Estimate slope_of(std::span<const double> x, std::span<const double> y) {
  const double x_mean = mean(x);
  const double y_mean = mean(y);
  double xx = 0;
  double xy = 0;
  for (std::size_t i = 0; i < x.size(); ++i) {
    xx += (x[i] - x_mean) * (x[i] - x_mean);
    xy += (x[i] - x_mean) * (y[i] - y_mean);
  }
  const double slope = xy / xx;
  std::array influence{Series(x.size())};
  for (std::size_t i = 0; i < x.size(); ++i) {
    influence[0][i] = (x[i] - x_mean) * (y[i] - y_mean - slope * (x[i] - x_mean)) / xx;
  }
  return {slope, error_of_sum(influence)};
}

std::optional<EnergyDrift> drift_of(const ThermoTable& table, std::size_t frames) {
  if (frames < least_frames_for_error) return {};
  const auto late = [&](const Series& column) { return std::span(column).last(frames); };
  const Estimate slope = slope_of(late(table.time), late(table.total_energy));
  if (!std::isfinite(slope.value)) return {};
  constexpr double nanosecond = 1000;  // ps
  // The mean kinetic energy is kT/2 for each degree of freedom.
  const double scale = nanosecond / (2 * mean(late(table.kinetic_energy)));
  return EnergyDrift{nanosecond * slope, scale * slope};
}

}  // namespace

RunStatistics run_statistics(const ThermoTable& table, std::optional<double> from) {
  RunStatistics statistics;
  statistics.from = from.value_or(std::midpoint(table.time.front(), table.time.back()));
  statistics.frames = table.time.end() - std::ranges::lower_bound(table.time, statistics.from);
  if (statistics.frames == 0) {
    throw InputError(
        fmt::format("there is nothing to average from {:g} ps on: the last frame is at "
                    "{:.10g} ps",
                    statistics.from, table.time.back()));
  }
  for (const RunQuantity& quantity : run_quantities) {
    const Series& column = table.*quantity.values;
    Series values(column.end() - static_cast<std::ptrdiff_t>(statistics.frames), column.end());
    std::erase_if(values, [](double value) { return std::isnan(value); });
    if (values.empty()) continue;
    const RunAverage average = average_of(quantity, values);
    if (quantity.values == &ThermoTable::solver_iterations && average.most == 0) continue;
    statistics.averages.push_back(average);
  }
  statistics.drift = drift_of(table, statistics.frames);
  return statistics;
}

}  // namespace polmd
