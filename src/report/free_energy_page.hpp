#pragma once

#include <vector>

#include "replicas/free_energy_results.hpp"
#include "report/page.hpp"

namespace polmd {

/// The totals, and for each leg its profile, overlap and convergence.
void add_free_energies(Page& page, const std::vector<LegResult>& legs);

}  // namespace polmd
