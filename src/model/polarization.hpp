#pragma once

#include <optional>

#include "model/graph.hpp"
#include "model/keywords.hpp"
#include "model/nonbonded.hpp"
#include "model/topology.hpp"

namespace polmd {

struct PolarizationAssignment {
  Polarization term;  ///< without its Ewald sum
  Components groups;
  /// Only `thole` and `direct`, for each two of the topology's atom types.
  std::vector<std::vector<Electrostatics::Pair>> dampings;
  bool damps_direct = false;  ///< whether the permanent field has a damping of its own
};

/// Empty if the term is switched off or no atom is polarizable.
std::optional<PolarizationAssignment> assign_polarization(const Keywords& keywords,
                                                          const Topology& topology);

}  // namespace polmd
