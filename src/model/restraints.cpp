#include "model/restraints.hpp"

#include <algorithm>
#include <utility>

#include "model/graph.hpp"

namespace polmd {

bool Restraints::anchored() const {
  return std::ranges::count(on_atoms, Restraint::Kind::tether, &Restraint::kind) > 0;
}

// Restraints other than tethers hold no axis, and add nothing to the next two sums.

Vec3d Restraints::fixed_point() const {
  Vec3d moment{};
  Vec3d stiffness{};
  for (const Restraint& restraint : on_atoms) {
    moment += restraint.well.k * restraint.held_part(restraint.anchor);
    stiffness += restraint.well.k * restraint.axes;
  }
  for (int axis = 0; axis < 3; ++axis) moment[axis] *= inverse_or_zero(stiffness[axis]);
  return moment;
}

double Restraints::strain_stiffness() const {
  const Vec3d centre = fixed_point();
  double sum = 0;
  for (const Restraint& restraint : on_atoms) {
    const Vec3d arm = restraint.held_part(restraint.anchor - centre);
    sum += 2 * restraint.well.k * dot(arm, arm);
  }
  return sum;
}

IndexRows Restraints::movable_bodies(const IndexRows& bonds) const {
  std::vector<std::pair<int, int>> links;
  for (const Restraint& restraint : on_atoms) {
    if (restraint.kind < Restraint::Kind::angle) continue;
    for (int i = 1; i < restraint.atom_count(); ++i) {
      links.emplace_back(restraint.atoms[0], restraint.atoms[i]);
    }
  }
  const Components bodies = linked_components(bonds.size(), links, bonds);

  std::vector<bool> held(bodies.members.size());
  for (const Restraint& restraint : on_atoms) {
    if (norm(restraint.axes) == 1) held[bodies.index[restraint.atoms[0]]] = true;
  }
  return bodies.members.rows_where([&](int body) { return !held[body]; });
}

}  // namespace polmd
