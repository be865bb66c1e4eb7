#pragma once

#include "model/keywords.hpp"
#include "model/system.hpp"
#include "model/topology.hpp"

namespace polmd {

/// From the RESTRAIN-… and GROUP lines. A target that a line leaves out is the value in
/// `configuration`. Throws an `InputError` for a bad line.
Restraints read_restraints(const Keywords& keywords, const Topology& topology,
                           const Configuration& configuration, Messages& messages);

}  // namespace polmd
