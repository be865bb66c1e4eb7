// Thermostats that act on each atom.
#pragma once

#include <cstdint>

#include "ops/motion.hpp"

namespace polmd {

/// A(δ/2) O(δ) A(δ/2), the middle of BAOAB: Leimkuhler and Matthews, Appl. Math. Res. Express 2013,
/// 34. O is v ← c v + √((1 − c²) kT₀/m) ξ.
struct LangevinDrift {
  double time;    ///< δ, ps
  double memory;  ///< c = exp(−γδ)
  ThermalEnergy bath;
  std::uint64_t seed;
  int inner_step, inner_steps;

  POLMD_INLINE Flight operator()(const Motion& motion, int atom, const Vec3d& velocity) const {
    const std::int64_t done = motion.clock->step;
    const RandomStream stream{
        .seed = seed, .purpose = Purpose::friction, .step = done * inner_steps + inner_step};
    const Vec3d after =
        memory * velocity + thermal_velocity((1 - memory * memory) * bath.at(done + 1),
                                             motion.inverse_mass(atom), stream[atom].normal);
    return {time / 2 * (velocity + after), after};
  }
};

/// Andersen's thermostat, J. Chem. Phys. 72, 2384 (1980). Atoms that constraints join collide
/// together, since only then are their velocities canonical once they are constrained again.
struct Collide {
  static constexpr const char* stage = "integrator";
  int count;
  Motion motion;
  Thermostat thermostat;  ///< its coupling is the probability of a collision
  const int* clusters;    ///< of each atom

  POLMD_INLINE void operator()(int atom) const {
    if (!motion.status->healthy()) return;
    const std::int64_t step = motion.clock->step + 1;
    const RandomStream stream{
        .seed = thermostat.seed, .purpose = Purpose::thermostat, .step = step};
    if (stream[clusters[atom]].uniform >= thermostat.coupling) return;
    motion.velocities[atom] =
        thermal_velocity(thermostat.bath.at(step), motion.inverse_mass(atom), stream[atom].normal);
  }
};

}  // namespace polmd
