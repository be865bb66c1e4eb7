// Which electrostatic pairs of inactive atoms can be left out.
#pragma once

#include <vector>

#include "model/inactive_atoms.hpp"
#include "model/nonbonded.hpp"

namespace polmd {

/// The model as up to two, whose energies add up. First come polarization and the Ewald sum, which
/// need all pairs. The rest leaves out the pairs of sites that inactive atoms alone place and turn.
std::vector<Electrostatics> split_off_pair_terms(const Electrostatics& model,
                                                 const InactiveAtoms& inactive);

}  // namespace polmd
