// The heat bath, and the thermostats that scale all velocities by one factor after each step.
#pragma once

#include <cmath>
#include <cstdint>

#include "physics/random.hpp"
#include "physics/units.hpp"

namespace polmd {

/// A velocity from Maxwell's distribution, given three standard normal numbers.
POLMD_INLINE Vec3d thermal_velocity(double thermal_energy, double inverse_mass,
                                    const Vec3d& normal) {
  return std::sqrt(units::kcal * thermal_energy * inverse_mass) * normal;
}

/// The kT₀ of a bath, in kcal/mol, which may go linearly from one value to another and stay there.
struct ThermalEnergy {
  double first = 0;
  double change = 0;
  double start = 0, steps = 1;  ///< of the ramp

  POLMD_INLINE double at(std::int64_t step) const {
    return first +
           change * std::fmin(std::fmax((static_cast<double>(step) - start) / steps, 0.0), 1.0);
  }
};

/// Martyna, Klein and Tuckerman, J. Chem. Phys. 97, 2635 (1992), with the masses N kT₀τ² and then
/// kT₀τ². In units of τ, the friction ξ₀ acts on the atoms and each further one on the one before:
///
///     ξ₀′ = T/T₀ − 1 − ξ₀ξ₁,   ξ₁′ = Nξ₀² − 1 − ξ₁ξ₂,   ξ₂′ = ξ₁² − 1 − ξ₂ξ₃,   ξ₃′ = ξ₂² − 1.
struct NoseHooverChain {
  static constexpr int length = 4;
  double frictions[length] = {};

  /// Advances the chain from the ratio T/T₀, and returns the factor on the velocities.
  POLMD_INLINE double advance(double time, double ratio, int degrees_of_freedom) {
    constexpr int parts = 2;
    const double h = time / parts;
    double scale = 1;
    const auto push = [&](int link) {
      const double before = frictions[link > 0 ? link - 1 : 0];
      const double inertia = link == 1 ? degrees_of_freedom : 1;
      const double force = (link == 0 ? scale * scale * ratio : inertia * before * before) - 1;
      const double drag = link + 1 < length ? std::exp(-h / 4 * frictions[link + 1]) : 1;
      frictions[link] = (frictions[link] * drag + h / 2 * force) * drag;
    };
    for (int part = 0; part < parts; ++part) {
      POLMD_UNROLL
      for (int link = length - 1; link >= 0; --link) push(link);
      scale *= std::exp(-h * frictions[0]);
      POLMD_UNROLL
      for (int link = 0; link < length; ++link) push(link);
    }
    return scale;
  }
};

/// The last two act on each atom, and scale nothing.
enum class Heating : std::uint8_t { none, bussi, berendsen, nose_hoover, andersen, langevin };

struct Thermostat {
  Heating method = Heating::none;
  double coupling = 0;  ///< Δt/τ
  ThermalEnergy bath{};
  int degrees_of_freedom = 0;
  std::uint64_t seed = 0;

  struct Noise {
    double along = 0;   ///< ξ, a standard normal number
    double across = 0;  ///< χ² of the other degrees of freedom
  };

  POLMD_INLINE Noise noise(std::int64_t step) const {
    if (method != Heating::bussi) return {};
    const RandomStream stream{.seed = seed, .purpose = Purpose::thermostat, .step = step};
    return {stream[0].normal.x, chi_squared(degrees_of_freedom - 1, stream, 1)};
  }

  POLMD_INLINE double scale(double kinetic_energy, std::int64_t step, const Noise& noise,
                            NoseHooverChain& chain) const {
    if (method == Heating::none || kinetic_energy == 0) return 1;
    const double ratio = 2 * kinetic_energy / (degrees_of_freedom * bath.at(step));  // T/T₀
    if (method == Heating::bussi) return stochastic_scale(ratio, noise);
    if (method == Heating::nose_hoover) return chain.advance(coupling, ratio, degrees_of_freedom);
    if (method != Heating::berendsen) return 1;
    return std::sqrt(1 + std::fmin(coupling, 1.0) * (1 / ratio - 1));
  }

 private:
  /// α² = (√c + ξ√d)² + d χ², with c = exp(−Δt/τ) and d = (1 − c) T₀/NT: Bussi, Donadio and
  /// Parrinello, J. Chem. Phys. 126, 014101 (2007).
  POLMD_INLINE double stochastic_scale(double ratio, const Noise& noise) const {
    const double c = std::exp(-coupling);
    const double d = (1 - c) / (degrees_of_freedom * ratio);
    const double along = std::sqrt(c) + noise.along * std::sqrt(d);
    return std::copysign(std::sqrt(along * along + d * noise.across), along);
  }
};

}  // namespace polmd
