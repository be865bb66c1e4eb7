// Fixed distances, by RATTLE: Andersen, J. Comput. Phys. 52, 24 (1983). A drift is followed by
// impulses that restore the distances, and the last kick by impulses that stop their change. Both
// lie along the constraints where they last held.
#pragma once

#include <cmath>

#include "ops/motion.hpp"
#include "ops/totals.hpp"

namespace polmd {

enum class Held : std::uint8_t { positions, velocities };

/// What the kernels share. Each sums r ⊗ J over its impulses J.
struct ConstraintKernel {
  static constexpr const char* stage = "constraints";
  /// Bonds take a few, and the angles of rings thousands.
  static constexpr int most_sweeps = 20000;
  Held held;
  Motion motion;
  Vec3d* origins;             ///< the last constrained positions; only their differences count
  double drift_rate;          ///< 1/δ, or 0 if the positions come from no drift, 1/ps
  Symmetric<double>* virial;  ///< summed over the inner steps; null if nobody asks
  double tolerance;           ///< on the relative error of a length, now or after one more drift

  POLMD_INLINE void finish(const TensorTotal& sum) const {
    if (virial != nullptr) *virial += (-drift_rate / units::kcal) * sum.value;
  }

  /// What a change of that which is held does to a velocity.
  POLMD_INLINE Vec3d kick_of(const Vec3d& change) const {
    return held == Held::positions ? drift_rate * change : change;
  }
};

struct Link {
  int a, b;       ///< only b may be an atom that does not move
  double length;  ///< Å
};

/// Sweeps over each cluster of linked atoms until all its links hold. A sweep is made of rounds,
/// whose links share no atom.
struct SweepClusters : ConstraintKernel {
  static constexpr int team_size = 32;
  int count;
  const int* first_round;  ///< of each cluster, and of one more
  const int* first_link;   ///< of each round, and of one more
  const Link* links;
  double drift_time;

  template <class Team>
  POLMD_INLINE TensorTotal operator()(int cluster, const Team& team) const {
    TensorTotal sum;
    if (team.any(!motion.status->healthy())) return sum;
    bool loose = true;
    for (int sweep = 0; loose && sweep < most_sweeps; ++sweep) {
      loose = false;
      for_each_link(cluster, team, [&](const Link& link) { loose = tighten(link, sum) || loose; });
      loose = team.any(loose);
    }
    if (loose && team.lane == 0) {
      motion.status->raise(Fault::constraint_broken, links[first_link[first_round[cluster]]].a);
    }
    if (held == Held::velocities) return sum;
    for_each_link(cluster, team, [&](const Link& link) {
      origins[link.a] = motion.positions[link.a];
      origins[link.b] = motion.positions[link.b];
    });
    return sum;
  }

 private:
  template <class Team, class Visit>
  POLMD_INLINE void for_each_link(int cluster, const Team& team, const Visit& visit) const {
    for (int round = first_round[cluster]; round < first_round[cluster + 1]; ++round) {
      const int end = first_link[round + 1];
      for (int link = first_link[round] + team.lane; link < end; link += Team::size)
        visit(links[link]);
      team.synchronize();
    }
  }

  /// Changes what is held of an atom, and returns the impulse of that.
  POLMD_INLINE Vec3d correct(int atom, const Vec3d& change) const {
    if (held == Held::positions) motion.positions[atom] += change;
    motion.velocities[atom] += kick_of(change);
    return motion.masses[atom] * kick_of(change);
  }

  /// Says whether the link was loose.
  POLMD_INLINE bool tighten(const Link& link, TensorTotal& sum) const {
    const auto across = [&](const Vec3d* all) { return all[link.a] - all[link.b]; };
    const Vec3d along = across(origins);
    const Vec3d r = held == Held::positions ? across(motion.positions) : along;
    const double squared = link.length * link.length;
    const double error =
        held == Held::positions ? (dot(r, r) - squared) / 2 : dot(r, across(motion.velocities));
    if (std::abs(error) * (held == Held::positions ? 1 : drift_time) <= tolerance * squared)
      return false;
    // A link that has turned this far has no solution near by. It stays loose, and so is reported.
    if (!(dot(r, along) > 0.1 * squared)) return true;

    const double a_share = 1 / (1 + motion.masses[link.a] * motion.inverse_mass(link.b));
    const Vec3d change = -error / dot(r, along) * along;
    sum.value += symmetric_product(along, correct(link.a, a_share * change));
    correct(link.b, (a_share - 1) * change);
    return true;
  }
};

}  // namespace polmd
