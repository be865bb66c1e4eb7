// The errors of averages over time series.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "statistics/estimate.hpp"

namespace polmd {

using Series = std::vector<double>;

/// Whether runs were apart, or swapped configurations. Those that swapped are correlated with each
/// other, and have equally many samples, taken at the same times.
enum class Sampling : std::uint8_t { separate, exchanged };

double mean(std::span<const double> series);

/// Σ (x − ⟨x⟩)²
double squared_deviations(std::span<const double> series);

/// How many samples are worth one independent sample: g = 1 + 2 Σ (1 − t/N) C(t), up to where the
/// autocorrelation C first fades into noise, and at least 1. J. Chem. Theory Comput. 3, 26 (2007).
double statistical_inefficiency(std::span<const double> series);

Estimate correlated_mean(std::span<const double> series);

/// The standard error of the sum of all entries, with one series for each run. To first order any
/// estimate is such a sum, of the *influence* that each sample has on it.
double error_of_sum(std::span<const Series> runs, Sampling sampling = Sampling::separate);

}  // namespace polmd
