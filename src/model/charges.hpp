#pragma once

#include <optional>

#include "model/alchemy.hpp"
#include "model/cell.hpp"
#include "model/keywords.hpp"
#include "model/nonbonded.hpp"
#include "model/topology.hpp"

namespace polmd {

/// Whether the term is on and the force field has CHARGE records. Beside multipoles, these count
/// only if they fit some atom.
bool uses_charges(const Keywords& keywords, const Topology& topology);

std::optional<Charges> assign_charges(const Keywords& keywords, const Topology& topology,
                                      const Cell& cell, const Alchemy& alchemy);

}  // namespace polmd
