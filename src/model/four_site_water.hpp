#pragma once

#include <vector>

#include "model/keywords.hpp"
#include "model/topology.hpp"
#include "physics/massless_site.hpp"

namespace polmd {

/// The sites that FREEZE WATER places: one in each molecule that is an oxygen bonded to two
/// hydrogens and an atom without mass. Its place follows from the ideal bonds and angle.
std::vector<MasslessSite> assign_massless_sites(const Keywords& keywords, const Topology& topology);

}  // namespace polmd
