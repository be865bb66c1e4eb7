// The distances that dynamics holds fixed.
#pragma once

#include <span>
#include <vector>

#include "model/graph.hpp"

namespace polmd {

struct Constraint {
  int a, b;       ///< atoms, counted from 0
  double length;  ///< Å
};

struct Input;

/// Those of the FREEZE and FREEZE-DISTANCE lines, each pair once. Throws an `InputError`.
std::vector<Constraint> assign_constraints(const Input& input);

/// The sets of atoms that constraints, and further `bonds` if any are given, join.
Components linked_clusters(int atom_count, std::span<const Constraint> constraints,
                           const IndexRows& bonds = {});

}  // namespace polmd
