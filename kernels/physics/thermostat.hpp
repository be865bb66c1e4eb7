#pragma once

#include <cmath>
#include <cstdint>

#include "physics/random.hpp"

namespace polmd {

/// Stochastic velocity rescaling: Bussi, Donadio and Parrinello, J. Chem. Phys. 126, 014101 (2007).
struct BussiThermostat {
  double memory = 1;          ///< c = exp(−Δt/τ); 1 leaves the velocities alone
  double thermal_energy = 0;  ///< kT₀, kcal/mol
  int degrees_of_freedom = 0;
  std::uint64_t seed = 0;

  struct Noise {
    double along = 0;   ///< ξ, a standard normal number
    double across = 0;  ///< χ² of the other degrees of freedom
  };

  POLMD_INLINE Noise noise(std::int64_t step) const {
    if (memory == 1) return {};
    const RandomStream stream{.seed = seed, .purpose = Purpose::thermostat, .step = step};
    return {stream[0].normal.x, chi_squared(degrees_of_freedom - 1, stream, 1)};
  }

  /// The factor α on all velocities: α² = (√c + ξ√d)² + d χ², with d = (1 − c) kT₀/2K.
  POLMD_INLINE double scale(double kinetic_energy, const Noise& noise) const {
    if (memory == 1 || kinetic_energy == 0) return 1;
    const double d = (1 - memory) * thermal_energy / (2 * kinetic_energy);
    const double along = std::sqrt(memory) + noise.along * std::sqrt(d);
    const double across = d * noise.across;
    return std::copysign(std::sqrt(along * along + across), along);
  }
};

}  // namespace polmd
