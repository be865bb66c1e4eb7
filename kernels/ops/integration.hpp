// The kernels of a time step. With kicks B, drifts A and n inner steps of δ = Δt/n, a step is
//
//     B_slow(Δt/2) [B_fast(δ/2) A(δ) B_fast(δ/2)]ⁿ B_slow(Δt/2),
//
// which is velocity Verlet for n = 1. A middle level takes its part of the slow force in steps of h
// instead, each of which encloses some of the inner steps with B_middle(h/2). All that lies between
// two force evaluations is one kernel. Langevin dynamics has another drift; barostats and
// constraints add kernels between these, or take them into their own.
#pragma once

#include "ops/motion.hpp"

namespace polmd {

struct StepLengths {
  double outer;   ///< Δt, ps
  double middle;  ///< h, ps
  double inner;   ///< δ, ps

  /// The change of velocity by a whole kick of each level.
  POLMD_INLINE Vec3d kick(const Accelerations& by) const {
    return outer * (by.slow - by.middle) + middle * by.middle + inner * by.fast;
  }
};

struct FreeDrift {
  double time;  ///< δ, ps

  POLMD_INLINE Flight operator()(const Motion& /*motion*/, int /*atom*/,
                                 const Vec3d& velocity) const {
    return {time * velocity, velocity};
  }
};

/// Takes the forces at the first positions. Beeman's form starts as if they had not changed.
struct StartMotion {
  static constexpr const char* stage = "integrator";
  static constexpr int team_size = GradientShares::team_size;
  int count;
  Motion motion;
  LevelGradients gradients;

  template <class Team>
  POLMD_INLINE void operator()(int atom, const Team& team) const {
    motion.take_forces(atom, gradients, team);
  }
};

/// The thermostat's pending factor, a half kick of each level and the first drift.
template <class Drift>
struct OpenStep {
  static constexpr const char* stage = "integrator";
  int count;
  Motion motion;
  StepLengths lengths;
  Drift drift;

  POLMD_INLINE void operator()(int atom) const {
    if (!motion.status->healthy()) return;
    const Accelerations by = motion.accelerations[atom];
    const Vec3d velocity = motion.clock->velocity_scale * motion.velocities[atom] + by.lag;
    motion.drift(atom, motion.positions[atom],
                 drift(motion, atom, velocity + 0.5 * lengths.kick(by)));
  }
};

/// The fast half kicks of two adjacent inner steps, between which Beeman's lag cancels, and a
/// drift. Where two middle steps meet, their half kicks too.
template <class Drift>
struct InnerStep {
  static constexpr const char* stage = "integrator";
  static constexpr int team_size = GradientShares::team_size;
  int count;
  Motion motion;
  GradientShares fast;
  GradientShares middle;
  double middle_time;  ///< h, or 0 within a middle step, ps
  Drift drift;

  template <class Team>
  POLMD_INLINE void operator()(int atom, const Team& team) const {
    const bool healthy = motion.status->healthy();
    const Vec3d position = motion.positions[atom];
    Vec3d velocity = motion.velocities[atom];
    const Vec3d acceleration = motion.acceleration(atom, fast, team);
    if (middle_time > 0) velocity += middle_time * motion.acceleration(atom, middle, team);
    if (team.lane != 0 || !healthy) return;
    motion.accelerations[atom].fast = acceleration;
    motion.drift(atom, position, drift(motion, atom, velocity + drift.time * acceleration));
  }
};

/// The kinetic energy, the thermostat's factor and the count of steps.
struct EndStep {
  struct Sum {
    double twice_kinetic = 0;   ///< Σ m v², g Å²/ps²
    Thermostat::Noise noise{};  ///< from the first atom, which draws it while the others work

    POLMD_INLINE void merge(const Sum& other) {
      twice_kinetic += other.twice_kinetic;
      noise.along += other.noise.along;
      noise.across += other.noise.across;
    }
  };

  static constexpr const char* stage = "integrator";
  int count;
  Motion motion;
  Thermostat thermostat;

  POLMD_INLINE Sum operator()(int atom) const { return share(atom, motion.velocities[atom]); }

  POLMD_INLINE Sum share(int atom, const Vec3d& velocity) const {
    Sum sum{motion.masses[atom] * dot(velocity, velocity)};
    if (atom == 0) sum.noise = thermostat.noise(motion.clock->step + 1);
    return sum;
  }

  POLMD_INLINE void finish(const Sum& sum) const {
    if (!motion.status->healthy()) return;
    Clock clock = *motion.clock;
    const double kinetic = sum.twice_kinetic / (2 * units::kcal);
    clock.velocity_scale = thermostat.scale(kinetic, ++clock.step, sum.noise, clock.chain);
    clock.kinetic_energy = clock.velocity_scale * clock.velocity_scale * kinetic;
    *motion.clock = clock;
  }
};

/// A half kick of each level and, unless something else has yet to change the velocities, the end
/// of the step.
struct CloseStep {
  static constexpr const char* stage = "integrator";
  static constexpr int team_size = GradientShares::team_size;
  int count;
  LevelGradients gradients;
  StepLengths lengths;
  double lag_weight;  ///< 1/m in Beeman's v = v(Verlet) − (h/m)(aₙ − aₙ₋₁); 0 for Verlet
  EndStep end;
  bool ends;

  template <class Team>
  POLMD_INLINE EndStep::Sum operator()(int atom, const Team& team) const {
    const Motion& motion = end.motion;
    const bool healthy = motion.status->healthy();
    const Accelerations before = motion.accelerations[atom];
    const Vec3d drifted = motion.velocities[atom];
    Accelerations now = motion.acceleration(atom, gradients, team);
    if (team.lane != 0 || !healthy) return {};
    const Vec3d kick = lengths.kick(now);
    now.lag = lag_weight * (kick - lengths.kick(before));
    const Vec3d velocity = drifted + 0.5 * kick - now.lag;
    // The next drift would refuse it too, but by then this step may have been saved.
    if (!motion.admits(atom, lengths.inner * velocity)) return {};
    motion.accelerations[atom] = now;
    motion.velocities[atom] = velocity;
    if (!ends) return {};
    // BAOAB's velocities before the kick have the bath's temperature even in a stiff bond.
    return end.share(atom, end.thermostat.method == Heating::langevin ? drifted : velocity);
  }

  POLMD_INLINE void finish(const EndStep::Sum& sum) const {
    if (ends) end.finish(sum);
  }
};

}  // namespace polmd
