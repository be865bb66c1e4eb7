#include "statistics/two_states.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

namespace polmd {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// Positive terms as their shares of the sum, which itself may be beyond the range of a double.
struct Shares {
  Series shares;
  double log_sum = 0;
};

/// From the terms divided by exp(log_unit).
Shares normalize(Series terms, double log_unit) {
  const double sum = std::accumulate(terms.begin(), terms.end(), 0.0);
  for (double& term : terms) term /= sum;
  return {std::move(terms), std::log(sum) + log_unit};
}

/// Of exp(−work)
Shares boltzmann_shares(std::span<const double> works) {
  const double least = std::ranges::min(works);
  Series terms(works.begin(), works.end());
  for (double& term : terms) term = std::exp(least - term);
  return normalize(std::move(terms), -least);
}

/// Of f(work + shift)
Shares fermi_shares(std::span<const double> works, double shift) {
  const double least = std::max(0.0, std::ranges::min(works) + shift);
  const double unit = std::exp(-least);
  Series terms(works.begin(), works.end());
  for (double& term : terms) term = 1 / (unit + std::exp(term + shift - least));
  return normalize(std::move(terms), -least);
}

/// Σ f (1 − f) / Σ f, which is how fast ln Σ f falls with the shift.
double steepness(const Shares& side) {
  const Series& shares = side.shares;
  return 1 - std::exp(side.log_sum) *
                 std::inner_product(shares.begin(), shares.end(), shares.begin(), 0.0);
}

/// Δ − M, by Newton's method on ln Σ₀ f − ln Σ₁ f. That rises with Δ, and is close to a straight
/// line even where the states do not overlap. A step that leaves the bracket gives way to
/// bisection.
double solve_balance(std::span<const double> forward, std::span<const double> backward,
                     double guess) {
  constexpr int most_iterations = 200;
  constexpr double tolerance = 1e-12;
  double low = -infinity;
  double high = infinity;
  double x = guess;
  for (int iteration = 0; iteration < most_iterations; ++iteration) {
    const Shares first = fermi_shares(forward, -x);
    const Shares second = fermi_shares(backward, x);
    const double excess = first.log_sum - second.log_sum;
    if (std::abs(excess) <= tolerance * (1 + std::abs(x))) break;
    (excess > 0 ? high : low) = x;
    const double reach = 10 + 2 * std::abs(x - guess) + std::abs(excess);
    const double slope = std::max(steepness(first) + steepness(second), std::abs(excess) / reach);
    x -= excess / slope;
    if (x <= low || x >= high) x = std::midpoint(low, high);
  }
  return x;
}

double exponential_value(std::span<const double> works) {
  if (std::ranges::min(works) == infinity) return infinity;
  return std::log(static_cast<double>(works.size())) - boltzmann_shares(works).log_sum;
}

}  // namespace

Estimate exponential_average(std::span<const double> works) {
  const double value = exponential_value(works);
  if (value == infinity) return {infinity, infinity};
  return {value, error_of_sum(std::array{boltzmann_shares(works).shares})};
}

Bar::Bar(std::span<const double> forward, std::span<const double> backward)
    : influences_{Series(forward.size()), Series(backward.size())} {
  const double above = exponential_value(forward);
  const double below = -exponential_value(backward);
  if (std::isinf(above) || std::isinf(below)) {
    // One state never accepts a sample of the other, so there is no balance to find.
    if (std::isfinite(above)) free_energy_ = above;
    if (std::isfinite(below)) free_energy_ = below;
    unsampled_error_ = infinity;
    return;
  }
  const double log_ratio =
      std::log(static_cast<double>(forward.size()) / static_cast<double>(backward.size()));
  const double shift = solve_balance(forward, backward, std::midpoint(above, below) - log_ratio);
  Shares first = fermi_shares(forward, -shift);
  Shares second = fermi_shares(backward, shift);
  free_energy_ = shift + log_ratio;
  accepted_ = std::exp(first.log_sum);
  shared_ = accepted_ * std::max(0.0, steepness(first) + steepness(second));
  if (shared_ < 1) unsampled_error_ = std::abs(above - below) / 2;
  for (double& share : first.shares) share = -share;
  influences_ = {std::move(first.shares), std::move(second.shares)};
}

Estimate Bar::estimate(Sampling sampling) const {
  return {free_energy_, std::max(error_of_sum(influences_, sampling), unsampled_error_)};
}

std::array<Series, 2> Bar::acceptances() const {
  std::array<Series, 2> sides = influences_;
  for (Series& side : sides) {
    for (double& value : side) value = accepted_ * std::abs(value);
  }
  return sides;
}

double Bar::overlap() const {
  return shared_ / static_cast<double>(std::max(influences_[0].size(), influences_[1].size()));
}

}  // namespace polmd
