#pragma once

#include <optional>

#include "model/alchemy.hpp"
#include "model/keywords.hpp"
#include "model/snap.hpp"
#include "model/topology.hpp"

namespace polmd {

/// From SNAP-MODEL and from ZBL. Empty if there is no such line, or the term is switched off.
std::optional<Snap> assign_snap(const Keywords& keywords, const Topology& topology,
                                const Alchemy& alchemy);
std::optional<Zbl> assign_zbl(const Keywords& keywords, const Topology& topology,
                              const Alchemy& alchemy);

}  // namespace polmd
