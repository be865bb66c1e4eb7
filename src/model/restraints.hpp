// The restraints of a system, and what they mean for its motion. Atoms count from 0.
#pragma once

#include <vector>

#include "io/index_rows.hpp"
#include "physics/restraints.hpp"

namespace polmd {

struct GroupRestraint {
  GroupPair pair;
  FlatWell well;
  std::vector<GroupMember> members;  ///< of both groups
};

struct Restraints {
  std::vector<Restraint> on_atoms;
  std::vector<GroupRestraint> on_groups;
  bool targets_from_coordinates = false;  ///< whether any line leaves its target to the input

  /// Whether tethers hold the system in space, so that its momentum is not conserved.
  bool anchored() const;

  /// The point that a strain of the cell leaves in place. Anchors never move, so it is the centre
  /// of the tethers, which makes the pressure independent of the origin; without tethers, the
  /// origin.
  Vec3d fixed_point() const;
  /// The tethers' ∂²E/∂ε² for a strain ε of all lengths about that point, kcal/mol.
  double strain_stiffness() const;

  /// The sets of atoms that may be moved by a lattice vector without a change of energy: molecules,
  /// joined where an angle or a torsion is restrained across them. Those held to a plane are left
  /// out.
  IndexRows movable_bodies(const IndexRows& bonds) const;
};

}  // namespace polmd
