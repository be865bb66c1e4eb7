// The free energy from one state to another, in units of kT. The *work* of a sample is its reduced
// potential in the other state less that in its own, and may be +∞. Samples are in the order of
// time.
#pragma once

#include <array>
#include <span>

#include "statistics/correlation.hpp"

namespace polmd {

/// −ln ⟨exp(−work)⟩: Zwanzig, J. Chem. Phys. 22, 1420 (1954).
Estimate exponential_average(std::span<const double> works);

/// Bennett's acceptance ratio, J. Comput. Phys. 22, 245 (1976). With f(x) = 1/(1 + eˣ) and
/// M = ln(N₀/N₁), the free energy Δ solves Σ₀ f(work − Δ + M) = Σ₁ f(work + Δ − M).
class Bar {
 public:
  /// The works of the samples of the first state, and of those of the second. Neither is empty.
  Bar(std::span<const double> forward, std::span<const double> backward);

  double free_energy() const { return free_energy_; }
  /// With Bennett's variance, in which each side has its statistical inefficiency.
  Estimate estimate(Sampling sampling = Sampling::separate) const;

  /// f of each sample of the first state and of the second: the chance that it is taken for one of
  /// the other state.
  std::array<Series, 2> acceptances() const;
  /// Of each sample on the free energy, as `error_of_sum` takes them.
  const std::array<Series, 2>& influences() const { return influences_; }
  /// The smaller of the two entries off the diagonal of the overlap matrix; at most ½.
  double overlap() const;
  /// Where the states share less than one sample, the influences miss the error. It is then at
  /// least this: half the gap between the two exponential averages. Otherwise 0.
  double unsampled_error() const { return unsampled_error_; }

 private:
  double free_energy_ = 0;
  double accepted_ = 0;  ///< Σ f, on either side
  double shared_ = 0;    ///< Σ f (1 − f), over both sides
  double unsampled_error_ = 0;
  std::array<Series, 2> influences_;
};

}  // namespace polmd
