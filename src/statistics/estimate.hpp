#pragma once

#include <cmath>

namespace polmd {

/// Sums and differences take their terms to be independent.
struct Estimate {
  double value = 0;
  double error = 0;  ///< one standard error; infinite if the samples cannot tell the value

  friend Estimate operator*(double factor, const Estimate& a) {
    return {factor * a.value, std::abs(factor) * a.error};
  }
  friend Estimate operator+(const Estimate& a, const Estimate& b) {
    return {a.value + b.value, std::hypot(a.error, b.error)};
  }
  friend Estimate operator-(const Estimate& a, const Estimate& b) { return a + -1 * b; }
};

}  // namespace polmd
