#pragma once

#include <memory>
#include <span>
#include <vector>

#include "statistics/correlation.hpp"

namespace polmd {

/// The multistate Bennett acceptance ratio, J. Chem. Phys. 129, 124105 (2008), in units of kT.
class Mbar {
 public:
  /// Each of K windows holds samples of one state: entry n K + k is the reduced potential of sample
  /// n in state k. The guess has a free energy for each state.
  Mbar(std::span<const std::span<const double>> windows, std::span<const double> guess);
  ~Mbar();

  /// Its error allows for correlation, and is no less than `independent_error`.
  Estimate difference(int from, int to, Sampling sampling) const;
  /// From the asymptotic covariance of independent samples; infinite if no overlap joins the
  /// states.
  double independent_error(int from, int to) const;
  /// Of each sample on a difference, as `error_of_sum` takes them. J. Chem. Phys. 158, 214107
  /// (2023).
  std::vector<Series> influences(int from, int to) const;
  /// The chance that a sample of one state is taken for one of another.
  double overlap(int state, int other) const;

 private:
  struct Solution;

  std::unique_ptr<const Solution> solution_;
};

}  // namespace polmd
