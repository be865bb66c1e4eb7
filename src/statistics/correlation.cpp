#include "statistics/correlation.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <numeric>

namespace polmd {
namespace {

Series deviations(std::span<const double> series) {
  const double centre = mean(series);
  Series result(series.begin(), series.end());
  for (double& value : result) value -= centre;
  return result;
}

double lagged_product(const Series& series, std::ptrdiff_t lag) {
  return std::transform_reduce(series.begin() + lag, series.end(), series.begin(), 0.0);
}

/// N σ² g
double variance_of_sum(std::span<const double> series) {
  if (series.size() < 2) return std::numeric_limits<double>::infinity();
  return squared_deviations(series) * statistical_inefficiency(series);
}

}  // namespace

double mean(std::span<const double> series) {
  return std::accumulate(series.begin(), series.end(), 0.0) / static_cast<double>(series.size());
}

double squared_deviations(std::span<const double> series) {
  return lagged_product(deviations(series), 0);
}

double statistical_inefficiency(std::span<const double> series) {
  constexpr std::ptrdiff_t least_lags = 3;
  // Later lags are taken at growing strides, so that a series that drifts costs only N log N.
  constexpr std::ptrdiff_t dense_lags = 64;
  const Series centred = deviations(series);
  const double squares = lagged_product(centred, 0);
  if (squares == 0) return 1;
  double inefficiency = 1;
  for (std::ptrdiff_t lag = 1; lag + 1 < std::ssize(centred);) {
    const double product = lagged_product(centred, lag);
    if (product <= 0 && lag > least_lags) break;
    const std::ptrdiff_t stride = 1 + lag / dense_lags;
    inefficiency += 2 * static_cast<double>(stride) * product / squares;
    lag += stride;
  }
  return std::max(inefficiency, 1.0);
}

Estimate correlated_mean(std::span<const double> series) {
  return {mean(series), std::sqrt(variance_of_sum(series)) / static_cast<double>(series.size())};
}

double error_of_sum(std::span<const Series> runs, Sampling sampling) {
  if (sampling == Sampling::exchanged) {
    Series joint(runs.front().size());
    for (const Series& run : runs) std::ranges::transform(joint, run, joint.begin(), std::plus());
    return std::sqrt(variance_of_sum(joint));
  }
  double variance = 0;
  for (const Series& run : runs) variance += variance_of_sum(run);
  return std::sqrt(variance);
}

}  // namespace polmd
