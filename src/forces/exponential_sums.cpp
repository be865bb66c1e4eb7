#include "forces/exponential_sums.hpp"

#include <cmath>

#include "forces/eigenvectors.hpp"

namespace polmd {
namespace {

Exponential<double> for_equal_exponents(DensityPair function, double a, double weight) {
  if (function == DensityPair::gordon1) return {a, {weight, weight / 2, weight / 8, weight / 48}};
  if (function == DensityPair::gordon2) return {a, {weight, weight / 2, 0, 0}};
  return {a / 2, {0, 0, 0, weight * 2 / (3 * a)}};
}

/// The part of the closed form that decays with a; swapping a and b gives the other.
Exponential<double> closed_form_half(DensityPair function, double a, double b) {
  if (function == DensityPair::overlap) {
    const double gap = (a * a - b * b) / 4;
    const double factor = 8 * std::pow(a * b / 4, 2.5) / (gap * gap);
    return {a / 2, {4 * factor / gap, 4 * factor / (a * a), 0, 0}};
  }
  const double share = b * b / (b * b - a * a);
  if (function == DensityPair::gordon2) return {a, {share, 0, 0, 0}};
  return {a, {share * share * (3 - 2 * share), share * share / 2, 0, 0}};
}

/// The spread η below which the two halves cancel too many digits, as 1/η or 1/η³.
double least_closed_spread(DensityPair function, Precision precision) {
  if (precision == Precision::full || function == DensityPair::gordon2) return 0.05;
  return function == DensityPair::gordon1 ? 0.15 : 0.3;
}

/// Y(a, b) = ∫ ω(u) (ab/c²)^ν Y(c, c) du over −1 … 1, with c² = (a² + b²)(1 + ηu)/2, is exact and
/// has no cancellation. Gauss's rule with N nodes is good to about (η/1.2)²ᴺ.
ExponentialSum average_of_equal_forms(DensityPair function, double a, double b, double spread,
                                      Precision precision) {
  const double tolerance = precision == Precision::mixed ? 1e-6 : 1e-16;
  const int node_count =
      static_cast<int>(std::ceil(std::log(tolerance) / (2 * std::log(std::abs(spread) / 1.2))));
  const double p = function == DensityPair::gordon2 ? 0 : 1;  // ω is (1 − u²)ᵖ, normalized
  const double nu = function == DensityPair::overlap ? 2.5 : 2 + 2 * p;
  // Golub and Welsch, Math. Comp. 23, 221 (1969)
  const auto jacobi = [p](int row, int column) {
    const int k = std::max(row, column);
    if (std::abs(row - column) != 1) return 0.0;
    return std::sqrt(k * (k + 2 * p) / (power<2>(2 * k + 2 * p) - 1));
  };
  ExponentialSum sum;
  for (const auto& [node, components] : eigenvectors(node_count, jacobi)) {
    const double squared = (a * a + b * b) * (1 + spread * node) / 2;
    sum.push_back(for_equal_exponents(function, std::sqrt(squared),
                                      power<2>(components[0]) * std::pow(a * b / squared, nu)));
  }
  return sum;
}

}  // namespace

ExponentialSum exponential_sum(DensityPair function, double a, double b, Precision precision) {
  if (function == DensityPair::overlap && a * b == 0) return {};
  if (a == b) return {for_equal_exponents(function, a, 1)};
  // One order for both sides of a pair, so that they round alike.
  const auto [smaller, larger] = std::minmax(a, b);
  const double spread = std::abs(a * a - b * b) / (a * a + b * b);
  if (spread < least_closed_spread(function, precision)) {
    return average_of_equal_forms(function, smaller, larger, spread, precision);
  }
  return {closed_form_half(function, smaller, larger), closed_form_half(function, larger, smaller)};
}

}  // namespace polmd
