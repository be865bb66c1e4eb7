// The Monte Carlo barostat. Between two steps it deforms the cell, moves groups of atoms rigidly
// with their centres of mass, evaluates the forces there, and keeps or undoes all of that.
#pragma once

#include "ops/motion.hpp"
#include "ops/totals.hpp"
#include "physics/barostat.hpp"

namespace polmd {

struct TrialState {
  double energy;  ///< before the move, kcal/mol
  Lattice before;
  Mat3d deformation;
  bool accepted;
};

/// Follows the evaluation before a trial.
struct KeepEnergy {
  static constexpr const char* stage = "barostat";
  static constexpr int count = 1;
  const Totals *slow, *fast;
  double* energy;

  POLMD_INLINE void operator()(int /*item*/) const { *energy = slow->energy + fast->energy; }
};

struct ProposeVolume {
  static constexpr const char* stage = "barostat";
  static constexpr int count = 1;
  Motion motion;
  Lattice* lattice;
  Surroundings surroundings;
  VolumeMoves moves;
  TrialState* trial;

  POLMD_INLINE void operator()(int /*item*/) const {
    if (!motion.status->healthy()) return;
    trial->before = *lattice;
    trial->deformation = deformation_of(
        moves.strain(surroundings, *lattice, surroundings.stream(motion.clock->step)));
    *lattice = Lattice::from_vectors(lattice->vectors * trial->deformation);
  }
};

/// Moves each group so that its centre of mass follows the cell, and saves where its atoms were.
struct ShiftGroups {
  static constexpr const char* stage = "barostat";
  static constexpr int team_size = 32;
  int count;
  const int *first, *atoms;  ///< group i has atoms[first[i]] … atoms[first[i + 1] − 1]
  Motion motion;
  Vec3d fixed_point;
  const TrialState* trial;
  Vec3d* saved_positions;

  template <class Team>
  POLMD_INLINE void operator()(int group, const Team& team) const {
    if (!motion.status->healthy()) return;
    struct Moment {
      Vec3d weighted;
      double mass;
    } moment{};
    const int begin = first[group] + team.lane;
    const int end = first[group + 1];
    for (int place = begin; place < end; place += Team::size) {
      const int atom = atoms[place];
      moment.weighted += motion.masses[atom] * motion.positions[atom];
      moment.mass += motion.masses[atom];
    }
    moment = team.template sum<double>(moment);
    const Vec3d centre = moment.weighted / moment.mass - fixed_point;
    const Vec3d shift = centre * trial->deformation - centre;
    for (int place = begin; place < end; place += Team::size) {
      const int atom = atoms[place];
      const Vec3d position = motion.positions[atom];
      saved_positions[atom] = position;
      motion.positions[atom] = position + shift;
    }
  }
};

/// Accepts with the probability min(1, exp(−[ΔU + P₀ΔV]/kT₀) (V′/V)ᴺ), for N groups.
struct JudgeVolume {
  static constexpr const char* stage = "barostat";
  static constexpr int count = 1;
  Motion motion;
  Lattice* lattice;
  const Totals *slow, *fast;
  Surroundings surroundings;
  int group_count;
  TrialState* trial;

  POLMD_INLINE void operator()(int /*item*/) const {
    if (!motion.status->healthy()) return;
    const Clock& clock = *motion.clock;
    const double before = trial->before.volume;
    const double work = slow->energy + fast->energy - trial->energy +
                        surroundings.pressure * (lattice->volume - before);
    const double chance = surroundings.stream(clock.step)[VolumeMoves::draws].uniform;
    trial->accepted =
        work < surroundings.thermal_energy(clock.step, clock.kinetic_energy) *
                   (group_count * std::log(lattice->volume / before) - std::log(chance));
    if (!trial->accepted) *lattice = trial->before;
  }
};

/// Takes the new forces, or goes back to the positions of the old ones.
struct EndTrial {
  static constexpr const char* stage = "barostat";
  static constexpr int team_size = GradientShares::team_size;
  int count;
  Motion motion;
  LevelGradients gradients;
  const TrialState* trial;
  const Vec3d* saved_positions;
  const std::uint8_t* shifted;  ///< for each atom, whether it is in a group

  template <class Team>
  POLMD_INLINE void operator()(int atom, const Team& team) const {
    if (!motion.status->healthy()) return;
    if (trial->accepted) {
      motion.take_forces(atom, gradients, team);
    } else if (team.lane == 0 && shifted[atom] != 0) {
      motion.positions[atom] = saved_positions[atom];
    }
  }
};

}  // namespace polmd
