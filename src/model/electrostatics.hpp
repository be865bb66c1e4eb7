#pragma once

#include <optional>

#include "model/alchemy.hpp"
#include "model/cell.hpp"
#include "model/keywords.hpp"
#include "model/nonbonded.hpp"
#include "model/topology.hpp"

namespace polmd {

/// Whether multipoles or polarization are switched on and have records.
bool uses_multipoles(const Keywords& keywords);

/// Empty if neither multipoles nor polarization give any energy.
std::optional<Electrostatics> assign_electrostatics(const Keywords& keywords,
                                                    const Topology& topology, const Cell& cell,
                                                    const Alchemy& alchemy);

}  // namespace polmd
