#pragma once

#include <vector>

#include "model/topology.hpp"

namespace polmd {

/// The masses after hydrogens have taken from their neighbours what brings them nearest to a
/// target, in g/mol. Each molecule keeps its mass.
std::vector<double> heavy_hydrogen_masses(const Topology& topology, double target);

}  // namespace polmd
