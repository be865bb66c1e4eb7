// The kernels of a time step. With kicks B, drifts A and n inner steps of δ = Δt/n, a step is
//
//     B_slow(Δt/2) [B_fast(δ/2) A(δ) B_fast(δ/2)]ⁿ B_slow(Δt/2),
//
// which is velocity Verlet for n = 1. All that lies between two force evaluations is one kernel.
#pragma once

#include "ops/motion.hpp"
#include "physics/thermostat.hpp"

namespace polmd {

struct StepLengths {
  double outer;  ///< Δt, ps
  double inner;  ///< δ, ps

  /// The change of velocity by a whole kick of each level.
  POLMD_INLINE Vec3d kick(const Vec3d& slow, const Vec3d& fast) const {
    return outer * slow + inner * fast;
  }
};

/// Takes the forces at the first positions. Beeman's form starts as if they had not changed.
struct StartMotion {
  static constexpr const char* stage = "integrator";
  static constexpr int team_size = GradientShares::team_size;
  int count;
  Motion motion;
  GradientShares slow, fast;

  template <class Team>
  POLMD_INLINE void operator()(int atom, const Team& team) const {
    const Accelerations now{motion.acceleration(atom, slow, team),
                            motion.acceleration(atom, fast, team), Vec3d{}};
    if (team.lane == 0) motion.accelerations[atom] = now;
  }
};

/// The thermostat's pending factor, a half kick of both levels and the first drift.
struct OpenStep {
  static constexpr const char* stage = "integrator";
  int count;
  Motion motion;
  StepLengths lengths;

  POLMD_INLINE void operator()(int atom) const {
    if (!motion.status->healthy()) return;
    const auto [slow, fast, lag] = motion.accelerations[atom];
    const Vec3d velocity = motion.clock->velocity_scale * motion.velocities[atom] + lag;
    motion.drift(atom, motion.positions[atom], velocity + 0.5 * lengths.kick(slow, fast),
                 lengths.inner);
  }
};

/// The fast half kicks of two adjacent inner steps, between which Beeman's lag cancels, and a
/// drift.
struct InnerStep {
  static constexpr const char* stage = "integrator";
  static constexpr int team_size = GradientShares::team_size;
  int count;
  Motion motion;
  GradientShares fast;
  double length;  ///< δ, ps

  template <class Team>
  POLMD_INLINE void operator()(int atom, const Team& team) const {
    const bool healthy = motion.status->healthy();
    const Vec3d position = motion.positions[atom];
    const Vec3d velocity = motion.velocities[atom];
    const Vec3d acceleration = motion.acceleration(atom, fast, team);
    if (team.lane != 0 || !healthy) return;
    motion.accelerations[atom].fast = acceleration;
    motion.drift(atom, position, velocity + length * acceleration, length);
  }
};

/// A half kick of both levels, the kinetic energy, and the thermostat's factor.
struct CloseStep {
  struct Sum {
    double twice_kinetic = 0;        ///< Σ m v², g Å²/ps²
    BussiThermostat::Noise noise{};  ///< from the first atom, which draws it while the others work

    POLMD_INLINE void merge(const Sum& other) {
      twice_kinetic += other.twice_kinetic;
      noise.along += other.noise.along;
      noise.across += other.noise.across;
    }
  };

  static constexpr const char* stage = "integrator";
  static constexpr int team_size = GradientShares::team_size;
  int count;
  Motion motion;
  GradientShares slow, fast;
  StepLengths lengths;
  double lag_weight;  ///< 1/m in Beeman's v = v(Verlet) − (h/m)(aₙ − aₙ₋₁); 0 for Verlet
  BussiThermostat thermostat;

  template <class Team>
  POLMD_INLINE Sum operator()(int atom, const Team& team) const {
    const bool healthy = motion.status->healthy();
    const Accelerations before = motion.accelerations[atom];
    Vec3d velocity = motion.velocities[atom];
    Accelerations now{motion.acceleration(atom, slow, team), motion.acceleration(atom, fast, team),
                      Vec3d{}};
    if (team.lane != 0 || !healthy) return {};
    now.lag = lag_weight * lengths.kick(now.slow - before.slow, now.fast - before.fast);
    velocity = velocity + 0.5 * lengths.kick(now.slow, now.fast) - now.lag;
    // The next drift would refuse it too, but by then this step may have been saved.
    if (!motion.admits(atom, lengths.inner * velocity)) return {};
    motion.accelerations[atom] = now;
    motion.velocities[atom] = velocity;
    Sum sum{motion.masses[atom] * dot(velocity, velocity)};
    if (atom == 0) sum.noise = thermostat.noise(motion.clock->step + 1);
    return sum;
  }

  POLMD_INLINE void finish(const Sum& sum) const {
    if (!motion.status->healthy()) return;
    const std::int64_t step = motion.clock->step + 1;
    const double kinetic = sum.twice_kinetic / (2 * units::kcal);
    const double scale = thermostat.scale(kinetic, sum.noise);
    *motion.clock = {
        .step = step, .kinetic_energy = scale * scale * kinetic, .velocity_scale = scale};
  }
};

}  // namespace polmd
