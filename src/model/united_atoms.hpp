#pragma once

#include "model/keywords.hpp"
#include "model/topology.hpp"

namespace polmd {

/// United-atom AMOEBA gives a hydrogen a VDW record of zeros, and no MULTIPOLE or POLARIZE record.
/// Such a type has no nonbonded interactions at all, and gains records of zeros that say so.
void complete_bare_hydrogens(Keywords& keywords, const Topology& topology);

}  // namespace polmd
