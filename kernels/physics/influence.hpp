// The long-range parts of Ewald sums in Fourier space, for a wave vector h and b = π|h|/β.
#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>

#include "physics/scalar.hpp"

namespace polmd {

enum class LongRange : std::uint8_t {
  coulomb,     ///< 1/r
  dispersion,  ///< −1/r⁶; J. Chem. Phys. 103, 8577 (1995)
};

struct WaveWeight {
  double value;  ///< g, so that a wave has the energy g |S|²/2V
  double decay;  ///< −2 d ln g/d(h²), so that its virial is E (decay h⊗h − 1)
};

POLMD_INLINE WaveWeight wave_weight(LongRange interaction, double beta, double h_squared) {
  constexpr double pi = std::numbers::pi;
  constexpr double root_pi = 1 / std::numbers::inv_sqrtpi;
  const double b2 = power<2>(pi / beta) * h_squared;
  if (b2 >= 50) return {0, 0};
  if (interaction == LongRange::coulomb) {
    if (h_squared == 0) return {0, 0};
    return {std::exp(-b2) / (pi * h_squared), 2 * (1 + b2) / h_squared};
  }
  const double b = std::sqrt(b2);
  const double rest = std::exp(-b2) - root_pi * b * std::erfc(b);
  const double shape = std::exp(-b2) - 2 * b2 * rest;
  return {-pi * root_pi * power<3>(beta) / 3 * shape, 6 * power<2>(pi / beta) * rest / shape};
}

}  // namespace polmd
