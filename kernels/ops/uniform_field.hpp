// The fields that are the same everywhere: an applied one, and that of a periodic system's surface.
#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>

#include "ops/multipole_sites.hpp"

namespace polmd {

/// What a uniform field sees of a site.
struct SiteMoments {
  double charge;
  Vec3d mean, difference;  ///< of its two sets of dipoles
};

POLMD_INLINE SiteMoments moments_of(double charge) {
  return {charge, {}, {}};
}

template <class Real, int sets>
POLMD_INLINE SiteMoments moments_of(const Dipoles<Real, sets>& dipoles) {
  return {0, convert<double>(dipoles.mean()), convert<double>(dipoles.difference())};
}

template <class Real, int sets>
POLMD_INLINE SiteMoments moments_of(const SiteSource<Real, sets>& source) {
  return {source.permanent.charge, convert<double>(source.total().dipole),
          convert<double>(source.induced.difference())};
}

/// An applied field, or the force that it exerts on a unit charge.
struct AppliedField {
  Vec3d amplitude;
  const double* factor;  ///< 1 unless the field alternates

  POLMD_INLINE Vec3d now() const { return *factor * amplitude; }
};

/// Sets that factor for the coming step.
struct AlternateField {
  static constexpr const char* stage = "uniform field";
  static constexpr int count = 1;
  const std::int64_t* steps_done;
  double cycles_per_step;
  double* factor;

  POLMD_INLINE void operator()(int /*item*/) const {
    *factor = std::sin(2 * std::numbers::pi * cycles_per_step * static_cast<double>(*steps_done));
  }
};

/// Finds the field from the cell's dipole M. A sphere of cells in vacuum has the field −4πM/3V, and
/// the energy is −F·M + 2πM²/3V for an applied field F.
template <class Atom>
struct SumCellDipole {
  static constexpr const char* stage = "uniform field";
  int count;
  const Atom* atoms;
  const int* atom_of_slot;  ///< null if they are in input order
  const Vec3d* positions;
  const Lattice* lattice;
  AppliedField applied;  ///< e/Å²
  bool vacuum;
  Dipoles<double, 2>* field;
  double coulomb;
  Totals* totals;  ///< may be null

  struct Sum {
    Vec3d of_charges{}, mean{}, difference{};

    POLMD_INLINE void merge(const Sum& other) {
      of_charges += other.of_charges;
      mean += other.mean;
      difference += other.difference;
    }
  };

  POLMD_INLINE Sum operator()(int slot) const {
    const auto [charge, mean, difference] = moments_of(atoms[slot]);
    return {charge * positions[atom_of_slot == nullptr ? slot : atom_of_slot[slot]], mean,
            difference};
  }

  POLMD_INLINE void finish(const Sum& sum) const {
    const Vec3d dipole = sum.of_charges + sum.mean;
    const double reaction = vacuum ? 4 * std::numbers::pi / (3 * lattice->volume) : 0;
    *field = {{applied.now() - reaction * dipole, -reaction * sum.difference}};
    if (totals == nullptr) return;
    const double surface = reaction / 2 * dot(dipole + sum.difference, dipole - sum.difference);
    *totals = {coulomb * (surface - dot(applied.now(), dipole)),
               -coulomb * (diagonal(surface) + symmetric_product(sum.of_charges, field->mean()))};
  }
};

/// Adds the force, torque and potential of that field to the loads on multipoles.
template <class Real, int sets>
struct UniformLoads {
  static constexpr const char* stage = "uniform field";
  int count;
  const Padded<SiteSource<Real, sets>>* sources;
  const int* atom_of_slot;
  const Vec3d* positions;
  const Dipoles<double, 2>* field;
  LoadOutput<Real> output;

  POLMD_INLINE void operator()(int slot) const {
    const Multipole<Real>& own = sources[slot].permanent;
    const Vec3<Real> mean = convert<Real>(field->mean());
    output.add(slot, {-own.charge * mean, cross(own.dipole, mean),
                      static_cast<Real>(-dot(positions[atom_of_slot[slot]], field->mean()))});
  }
};

/// The gradient of partial charges in that field.
struct UniformPull {
  static constexpr const char* stage = "uniform field";
  int count;
  const double* charges;
  const Dipoles<double, 2>* field;
  double coulomb;
  const int* places;
  GradientShares gradient;

  POLMD_INLINE void operator()(int atom) const {
    gradient.at(atom, places[atom]) = -coulomb * charges[atom] * field->mean();
  }
};

/// The applied field meets each molecule at its image in the cell. This is what that changes in the
/// totals, for the molecules that have a charge.
struct WrapIons {
  static constexpr const char* stage = "uniform field";
  static constexpr int team_size = 32;

  struct Member {
    int atom;
    double weight;  ///< its share of the molecule's mass
  };

  int count;
  const int* first;  ///< molecule i has the members first[i] … first[i + 1] − 1
  const Member* members;
  const double* charges;  ///< of the molecules
  const Vec3d* positions;
  const Lattice* lattice;
  bool body_centred;
  AppliedField force;  ///< on a unit charge, kcal/(mol Å)
  Totals* totals;

  template <class Team>
  POLMD_INLINE Totals operator()(int molecule, const Team& team) const {
    Vec3d centre{};
    for (int place = first[molecule] + team.lane; place < first[molecule + 1];
         place += Team::size) {
      centre += members[place].weight * positions[members[place].atom];
    }
    centre = team.template sum<double>(centre);
    if (team.lane != 0) return {};
    const Vec3d shift = charges[molecule] * lattice->home(centre, body_centred);
    return {dot(shift, force.now()), symmetric_product(shift, force.now())};
  }

  POLMD_INLINE void finish(const Totals& sum) const { *totals = sum; }
};

}  // namespace polmd
