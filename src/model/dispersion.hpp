#pragma once

#include <optional>

#include "model/alchemy.hpp"
#include "model/cell.hpp"
#include "model/keywords.hpp"
#include "model/nonbonded.hpp"
#include "model/topology.hpp"

namespace polmd {

/// Whether the term is on and some atom has a DISPERSION record.
bool uses_dispersion(const Keywords& keywords, const Topology& topology);

std::optional<Dispersion> assign_dispersion(const Keywords& keywords, const Topology& topology,
                                            const Cell& cell, const Alchemy& alchemy);

}  // namespace polmd
