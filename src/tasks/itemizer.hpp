// Takes an energy apart into single interactions, and into the parts of the atoms. The force field
// is on the CPU, in double precision, and has just been evaluated with `Detail::breakdown`.
#pragma once

#include <optional>
#include <vector>

#include "forces/evaluator.hpp"
#include "model/topology.hpp"

namespace polmd {

/// The parts of one term. They add up to its energy.
struct AtomEnergies {
  std::vector<double> values;  ///< kcal/mol
  double spread = 0;           ///< what belongs to no atom, and is divided evenly among all
};

/// Empty if the term can neither list its interactions nor divide itself.
std::optional<AtomEnergies> atom_energies(const ForceField& force_field, const TermEnergy& term);

/// The sum of the interactions whose atoms lie in several molecules. Empty if a nonbonded term is
/// no sum of interactions.
std::optional<double> intermolecular_energy(const ForceField& force_field,
                                            const std::vector<TermEnergy>& terms,
                                            const Topology& topology);

}  // namespace polmd
