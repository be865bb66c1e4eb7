#pragma once

#include <optional>

#include "model/alchemy.hpp"
#include "model/cell.hpp"
#include "model/keywords.hpp"
#include "model/nonbonded.hpp"
#include "model/topology.hpp"

namespace polmd {

/// What VDW records are indexed by.
int AtomType::* van_der_waals_index(const Keywords& keywords);

/// Empty if the term is switched off or the force field has no record of it.
std::optional<VanDerWaals> assign_van_der_waals(const Keywords& keywords, const Topology& topology,
                                                const Cell& cell, const Alchemy& alchemy);

}  // namespace polmd
