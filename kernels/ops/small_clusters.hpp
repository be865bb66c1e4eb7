// Holds the clusters that fit a thread's registers: waters, and atoms with their hydrogens.
#pragma once

#include <cmath>
#include <cstdint>

#include "ops/constraints.hpp"
#include "ops/integration.hpp"
#include "physics/rigid_star.hpp"
#include "physics/rigid_triangle.hpp"

namespace polmd {

/// Every atom of a system is in one, so that what is done to all atoms can be done on the way.
struct SmallCluster {
  static constexpr int capacity = 4;
  enum class Shape : std::uint8_t { loose, triangle, star };

  int atoms[capacity] = {-1, -1, -1, -1};  ///< the apex or centre first
  Shape shape = Shape::loose;
  Vec3d lengths{};  ///< a triangle's height and half base, or a star's arms, Å
};

struct SmallClusters : ConstraintKernel {
  int count;
  const SmallCluster* clusters;

  POLMD_INLINE TensorTotal hold(const SmallCluster& cluster) const {
    if (cluster.shape == SmallCluster::Shape::loose || !motion.status->healthy()) return {};
    const Mat3d before = arms(cluster, origins);
    const Mat3d now = arms(cluster, held == Held::positions ? motion.positions : motion.velocities);
    const Changes changes = cluster.shape == SmallCluster::Shape::triangle
                                ? settle(cluster, before, now)
                                : shake(cluster, before, now);
    if (!std::isfinite(dot(changes.centre, changes.centre))) {
      motion.status->raise(Fault::constraint_broken, cluster.atoms[0]);
      return {};
    }
    // All loads come before all stores, so that they are in flight together.
    Vec3d positions[SmallCluster::capacity];
    Vec3d velocities[SmallCluster::capacity];
    TensorTotal sum;
    POLMD_UNROLL
    for (int corner = 0; corner < SmallCluster::capacity; ++corner) {
      const int atom = member(cluster, corner);
      const Vec3d change = corner == 0 ? changes.centre : changes.ends[corner - 1];
      const Vec3d kick = kick_of(change);
      positions[corner] = motion.positions[atom] + change;
      velocities[corner] = motion.velocities[atom] + kick;
      if (corner > 0)
        sum.value += symmetric_product(before[corner - 1], motion.masses[atom] * kick);
    }
    POLMD_UNROLL
    for (int corner = 0; corner < SmallCluster::capacity; ++corner) {
      const int atom = cluster.atoms[corner];
      if (atom < 0) continue;
      motion.velocities[atom] = velocities[corner];
      if (held == Held::positions) origins[atom] = motion.positions[atom] = positions[corner];
    }
    return sum;
  }

 private:
  /// Not finite if there are none.
  struct Changes {
    Vec3d centre;
    Mat3d ends;
  };

  /// The centre stands in for an atom that is not there.
  POLMD_INLINE static int member(const SmallCluster& cluster, int corner) {
    return cluster.atoms[corner] < 0 ? cluster.atoms[0] : cluster.atoms[corner];
  }

  POLMD_INLINE static Mat3d arms(const SmallCluster& cluster, const Vec3d* all) {
    const Vec3d centre = all[cluster.atoms[0]];
    return {all[member(cluster, 1)] - centre, all[member(cluster, 2)] - centre,
            all[member(cluster, 3)] - centre};
  }

  POLMD_INLINE Changes settle(const SmallCluster& cluster, const Mat3d& before,
                              const Mat3d& now) const {
    const RigidTriangle shape{motion.masses[cluster.atoms[0]], motion.masses[cluster.atoms[1]],
                              cluster.lengths.x, cluster.lengths.y};
    const Mat3d origin{{}, before.x, before.y};
    const Mat3d changes = held == Held::positions
                              ? shape.position_changes(origin, {{}, now.x, now.y})
                              : shape.velocity_changes(origin, {{}, now.x, now.y});
    return {changes.x, {changes.y, changes.z, {}}};
  }

  /// Velocities are linear in the impulses. For positions the same response serves an iteration.
  POLMD_INLINE Changes shake(const SmallCluster& cluster, const Mat3d& before,
                             const Mat3d& now) const {
    const auto inverse_mass = [&](int corner) {
      return cluster.atoms[corner] < 0 ? 0 : 1 / motion.masses[member(cluster, corner)];
    };
    const RigidStar star(before, inverse_mass(0),
                         {inverse_mass(1), inverse_mass(2), inverse_mass(3)});
    Vec3d impulses{};
    if (held == Held::velocities) {
      impulses =
          star.impulses_against({dot(before.x, now.x), dot(before.y, now.y), dot(before.z, now.z)});
    }
    for (int sweep = 0; held == Held::positions; ++sweep) {
      Vec3d errors;
      bool tight = true;
      POLMD_UNROLL
      for (int j = 0; j < 3; ++j) {
        const Vec3d arm = now[j] + star.arm_change(impulses, j);
        const double squared = cluster.lengths[j] * cluster.lengths[j];
        errors[j] = (dot(arm, arm) - squared) / 2;
        tight = tight && std::abs(errors[j]) <= tolerance * squared;
      }
      impulses += star.impulses_against(errors);
      if (tight) break;
      if (sweep == most_sweeps) return {{NAN, NAN, NAN}, {}};
    }
    return {
        star.centre_change(impulses),
        {star.end_change(impulses, 0), star.end_change(impulses, 1), star.end_change(impulses, 2)}};
  }
};

/// A step element that leaves the atoms as they are.
struct NoStep {
  POLMD_INLINE void operator()(int /*atom*/) const {}
};

/// Does to each atom what comes before, and holds its cluster. That saves a launch.
template <class Before>
struct HoldSmallClusters : SmallClusters {
  static constexpr int team_size = SmallCluster::capacity;
  Before before;

  template <class Team>
  POLMD_INLINE TensorTotal operator()(int item, const Team& team) const {
    const SmallCluster cluster = clusters[item];
    for (int corner = team.lane; corner < team_size; corner += Team::size) {
      if (const int atom = clusters[item].atoms[corner]; atom >= 0) before(atom);
    }
    team.synchronize();
    return team.lane == 0 ? hold(cluster) : TensorTotal{};
  }
};

/// Holds the velocities and ends the step.
struct HoldAndEndStep : SmallClusters {
  static constexpr int team_size = SmallCluster::capacity;
  EndStep end;

  struct Sum {
    TensorTotal impulses;
    EndStep::Sum end;

    POLMD_INLINE void merge(const Sum& other) {
      impulses.merge(other.impulses);
      end.merge(other.end);
    }
  };

  template <class Team>
  POLMD_INLINE Sum operator()(int item, const Team& team) const {
    const SmallCluster cluster = clusters[item];
    Sum sum{team.lane == 0 ? hold(cluster) : TensorTotal{}, {}};
    team.synchronize();
    for (int corner = team.lane; corner < team_size; corner += Team::size) {
      if (const int atom = clusters[item].atoms[corner]; atom >= 0) sum.end.merge(end(atom));
    }
    return sum;
  }

  POLMD_INLINE void finish(const Sum& sum) const {
    ConstraintKernel::finish(sum.impulses);
    end.finish(sum.end);
  }
};

}  // namespace polmd
