// Removes the translation of the whole system and, if it has no cell, its rotation.
#pragma once

#include "ops/motion.hpp"

namespace polmd {

/// The motion of the system as a rigid body.
struct OverallMotion {
  Vec3d centre;            ///< of mass, Å
  Vec3d velocity;          ///< Å/ps
  Vec3d angular_velocity;  ///< 1/ps
};

struct MeasureOverallMotion {
  /// Moments about the origin.
  struct Sum {
    double mass = 0;
    Vec3d first{};               ///< Σ m r
    Symmetric<double> second{};  ///< Σ m r ⊗ r
    Vec3d momentum{};
    Vec3d angular_momentum{};

    POLMD_INLINE void merge(const Sum& other) {
      mass += other.mass;
      first += other.first;
      second += other.second;
      momentum += other.momentum;
      angular_momentum += other.angular_momentum;
    }
  };

  static constexpr const char* stage = "overall motion";
  int count;
  Motion motion;
  bool with_rotation;
  OverallMotion* overall;

  POLMD_INLINE Sum operator()(int atom) const {
    const double mass = motion.masses[atom];
    const Vec3d r = motion.positions[atom];
    const Vec3d momentum = mass * motion.velocities[atom];
    return {mass, mass * r, mass * symmetric_product(r, r), momentum, cross(r, momentum)};
  }

  POLMD_INLINE void finish(const Sum& sum) const {
    const Vec3d centre = sum.first / sum.mass;
    *overall = {centre, sum.momentum / sum.mass, with_rotation ? rotation(sum, centre) : Vec3d{}};
  }

  /// ω = I⁻¹L about the centre of mass. A trace of extra inertia keeps I invertible for atoms on a
  /// line; at 1 part in 10⁸, its own error and that of rounding are alike.
  POLMD_INLINE static Vec3d rotation(const Sum& sum, const Vec3d& centre) {
    const Symmetric<double> spread = sum.second + -1.0 * symmetric_product(sum.first, centre);
    const Symmetric<double> inertia = diagonal((1 + 1e-8) * spread.trace()) + -1.0 * spread;
    return solve(inertia, sum.angular_momentum - cross(centre, sum.momentum));
  }
};

struct SubtractOverallMotion {
  static constexpr const char* stage = "overall motion";
  int count;
  Motion motion;
  const OverallMotion* overall;

  POLMD_INLINE void operator()(int atom) const {
    if (!motion.status->healthy() || motion.masses[atom] == 0) return;
    const Vec3d arm = motion.positions[atom] - overall->centre;
    motion.velocities[atom] -= overall->velocity + cross(overall->angular_velocity, arm);
  }
};

}  // namespace polmd
