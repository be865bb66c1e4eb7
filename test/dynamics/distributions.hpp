// Checks of a correlated series against the distribution that it should have.
#pragma once

#include <cmath>
#include <vector>

#include "support/catch.hpp"
#include "tasks/dynamic_averages.hpp"

namespace polmd::test {

/// Within four standard errors, which come from the means of 20 blocks and must be small enough for
/// the check to say something. What comes before the blocks is left out, as equilibration.
inline void check_mean(const std::vector<double>& series, double expected, double largest_error) {
  constexpr std::size_t blocks = 20;
  const std::size_t length = series.size() / (blocks + 1);
  Statistic means;
  for (std::size_t block = 1; block <= blocks; ++block) {
    Statistic values;
    for (std::size_t place = 0; place < length; ++place) values.add(series[block * length + place]);
    means.add(values.mean());
  }
  const double error = means.deviation() / std::sqrt(blocks - 1);
  CHECK(error < largest_error);
  CHECK_THAT(means.mean(), WithinAbs(expected, 4 * error));
}

/// A gamma variate has its shape as both mean and variance.
inline void check_gamma(std::vector<double> series, double shape) {
  check_mean(series, shape, 0.02 * shape);
  for (double& value : series) value = (value - shape) * (value - shape);
  check_mean(series, shape, 0.08 * shape);
}

}  // namespace polmd::test
