#include "forces/spline_moduli.hpp"

#include <cmath>
#include <complex>
#include <numbers>

#include "physics/splines.hpp"

namespace polmd {
namespace {

/// ζ(m) = Σ t^2p / Σ t^p, with t = m/(m + jK) over the aliases j = −50 … 50.
double alias_factor(int m, int points, int order) {
  if (m == 0) return 1;
  double single = 0;
  double squared = 0;
  for (int alias = -50; alias <= 50; ++alias) {
    const double term = std::pow(static_cast<double>(m) / (m + alias * points), order);
    single += term;
    squared += term * term;
  }
  return squared / single;
}

}  // namespace

std::vector<double> spline_moduli(int points, int order) {
  const Splines<double, 0, AnyOrder> knots(AnyOrder{order}, 0);
  std::vector<double> moduli(points);
  for (int m = 0; m < points; ++m) {
    std::complex<double> sum = 0;
    for (int j = 0; j < order; ++j) {
      sum += knots[j][0] * std::polar(1.0, 2 * std::numbers::pi * m * j / points);
    }
    moduli[m] = std::norm(sum);
  }
  // A spline of odd order cannot carry the shortest wave.
  for (int m = 1; m + 1 < points; ++m) {
    if (moduli[m] < 1e-7) moduli[m] = (moduli[m - 1] + moduli[m + 1]) / 2;
  }
  for (int m = 0; m < points; ++m) {
    moduli[m] *= std::pow(alias_factor(2 * m < points ? m : m - points, points, order), 2);
  }
  return moduli;
}

}  // namespace polmd
