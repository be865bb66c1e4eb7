// The state of moving atoms, and the two elements from which every integrator is composed.
#pragma once

#include <cmath>
#include <cstdint>

#include "ops/gradient_shares.hpp"
#include "ops/status.hpp"
#include "physics/thermostat.hpp"
#include "physics/units.hpp"

namespace polmd {

/// The scalars of a run, as of the last whole step.
struct Clock {
  std::int64_t step = 0;      ///< so a fault belongs to the step after this one
  double kinetic_energy = 0;  ///< kcal/mol
  /// The thermostat's factor on the stored velocities, which the next step applies.
  double velocity_scale = 1;
  NoseHooverChain chain{};
};

/// What the last forces do to one atom.
struct Accelerations {
  Vec3d slow;    ///< by the nonbonded terms, Å/ps²
  Vec3d middle;  ///< the part of that which belongs to a middle level, Å/ps²
  Vec3d fast;    ///< by the bonded terms, Å/ps²
  Vec3d lag;     ///< Verlet's velocity less Beeman's, Å/ps
};

/// What a drift does to one atom.
struct Flight {
  Vec3d displacement;  ///< Å
  Vec3d velocity;      ///< afterwards, Å/ps
};

struct Motion {
  /// No atom of a sound run moves this far at once, Å.
  static constexpr double longest_drift = 1;

  const double* masses;  ///< 0 for an atom that nothing sets in motion
  Vec3d* positions;
  Vec3d* velocities;
  Accelerations* accelerations;
  Clock* clock;
  Status* status;

  POLMD_INLINE double inverse_mass(int atom) const {
    const double mass = masses[atom];
    return mass > 0 ? 1 / mass : 0;
  }

  /// The rate of a kick. All lanes of the team must ask for it, even after a fault.
  template <class Team>
  POLMD_INLINE Vec3d acceleration(int atom, const GradientShares& gradient,
                                  const Team& team) const {
    const double factor = -units::kcal * inverse_mass(atom);
    return factor * gradient.sum(atom, team);
  }

  /// The same for each level, with no lag.
  template <class Team>
  POLMD_INLINE Accelerations acceleration(int atom, const LevelGradients& gradients,
                                          const Team& team) const {
    const bool has_middle = gradients.short_range.first != nullptr;
    return {acceleration(atom, gradients.nonbonded, team),
            has_middle ? acceleration(atom, gradients.short_range, team) : Vec3d{},
            acceleration(atom, gradients.bonded, team), Vec3d{}};
  }

  /// For forces that no step has led up to, so that Beeman's lag stays as it is.
  template <class Team>
  POLMD_INLINE void take_forces(int atom, const LevelGradients& gradients, const Team& team) const {
    Accelerations now = acceleration(atom, gradients, team);
    if (team.lane != 0) return;
    now.lag = accelerations[atom].lag;
    accelerations[atom] = now;
  }

  /// Moves the atom from its position, unless that would be unsound.
  POLMD_INLINE void drift(int atom, const Vec3d& position, const Flight& flight) const {
    if (!admits(atom, flight.displacement)) return;
    velocities[atom] = flight.velocity;
    positions[atom] = position + flight.displacement;
  }

  /// Raises a fault if a displacement is unsound.
  POLMD_INLINE bool admits(int atom, const Vec3d& displacement) const {
    const double squared = dot(displacement, displacement);
    if (squared <= longest_drift * longest_drift) return true;
    status->raise(std::isfinite(squared) ? Fault::too_fast : Fault::not_finite, atom);
    return false;
  }
};

}  // namespace polmd
