#pragma once

#include "model/keywords.hpp"
#include "model/nonbonded.hpp"
#include "model/topology.hpp"

namespace polmd {

/// Matches MULTIPOLE records to atoms, and fills in `multipoles` and `frames`.
void assign_multipoles(Electrostatics& term, const Keywords& keywords, const Topology& topology);

}  // namespace polmd
