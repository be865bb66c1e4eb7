#pragma once

#include "ops/gradient_shares.hpp"
#include "ops/totals.hpp"
#include "physics/restraints.hpp"

namespace polmd {

/// What the kernels of the restraints share.
struct RestraintKernel {
  static constexpr const char* stage = "restraints";
  const Vec3d* positions;
  const Lattice* lattice;
  GradientShares gradient;
};

/// Each item is one restraint on one to four atoms.
struct RestrainAtoms : RestraintKernel {
  int count;
  const Restraint* restraints;
  const std::array<int, 4>* shares;  ///< for each restraint, among those of each of its atoms
  Vec3d fixed_point;                 ///< of a strain
  Totals* totals;

  POLMD_INLINE Totals operator()(int item) const {
    const Restraint& restraint = restraints[item];
    PerAtom<4> r{};
    POLMD_UNROLL
    for (int i = 0; i < 4; ++i) {
      if (i < restraint.atom_count()) r[i] = positions[restraint.atoms[i]];
    }
    PerAtom<4> slopes{};
    Totals result{.energy = restraint.differentiate(*lattice, r, slopes), .interactions = 1};
    POLMD_UNROLL
    for (int i = 0; i < 4; ++i) {
      if (i >= restraint.atom_count()) break;
      gradient.at(restraint.atoms[i], shares[item][i]) = slopes[i];
      result.virial += symmetric_product(r[i] - fixed_point, slopes[i]);
    }
    return result;
  }

  POLMD_INLINE void finish(const Totals& sum) const { *totals = sum; }
};

/// Finds the pull of one restraint between two groups. Each item is one of their atoms.
struct MeasureGroups : RestraintKernel {
  struct Sum {
    Vec3d moment{};

    POLMD_INLINE void merge(const Sum& other) { moment += other.moment; }
  };

  int count;
  const GroupMember* members;
  GroupPair pair;
  FlatWell well;
  Vec3d* slope;
  Totals* totals;

  POLMD_INLINE Sum operator()(int item) const {
    return {members[item].moment(*lattice, positions)};
  }

  POLMD_INLINE void finish(const Sum& sum) const {
    const Vec3d separation = pair.separation(*lattice, positions, sum.moment);
    const Pull pull = Pull::on(separation, well);
    *slope = pull.slope;
    *totals = {pull.energy, symmetric_product(separation, pull.slope), 1};
  }
};

/// Shares that pull out among the atoms.
struct PullGroups : RestraintKernel {
  int count;
  const GroupMember* members;
  const int* shares;  ///< for each member, among those of its atom
  const Vec3d* slope;

  POLMD_INLINE void operator()(int item) const {
    gradient.at(members[item].atom, shares[item]) = members[item].weight * *slope;
  }
};

}  // namespace polmd
