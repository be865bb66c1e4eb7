// What the letters of `analyze` print. Those that report on a frame also add to its JSON object.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "cli/json.hpp"
#include "cli/output.hpp"
#include "forces/evaluator.hpp"
#include "model/input.hpp"

namespace polmd::cli {

/// For each atom, whether the user asked about it.
using AtomChoice = std::vector<bool>;

/// As the user counts, from 1.
inline std::vector<int> atom_numbers(std::span<const int> atoms) {
  std::vector<int> numbers(atoms.begin(), atoms.end());
  for (int& number : numbers) ++number;
  return numbers;
}

/// The two ends of a Urey-Bradley spring, with the vertex between them.
inline std::vector<int> angle_between(std::span<const int> ends, const Topology& topology) {
  const std::span<const int> neighbors = topology.neighbors(ends[0]);
  return {ends[0], *std::ranges::find_first_of(neighbors, topology.neighbors(ends[1])), ends[1]};
}

/// G
void print_system(const Input& input, const Cell& cell, Json& result);
/// P
void print_parameters(const Input& input, const AtomChoice& chosen);
/// C
void print_connections(const Topology& topology, const AtomChoice& chosen);
/// M
void print_moments(const Input& input, Configuration frame, const ForceField& force_field,
                   Json& result);

/// An evaluation whose single interactions can be read.
struct Itemized {
  const Input& input;
  const ForceField& force_field;
  const std::vector<TermEnergy>& terms;
  Digits digits;
};

/// D, or L
void print_interactions(const Itemized& frame, bool only_large, Json& result);
/// A
void print_atom_energies(const Itemized& frame, const AtomChoice& chosen, Json& result);

}  // namespace polmd::cli
