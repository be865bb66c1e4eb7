#pragma once

#include <vector>

#include "io/index_rows.hpp"
#include "ops/list_sorting.hpp"

namespace polmd {

/// Divides the atoms into clusters of a few that the bonds keep close together, such as a water or
/// a methylene. They have nearly the same neighbours, and depend on no coordinates.
std::vector<ClusterAtoms> form_clusters(const IndexRows& bonds);

}  // namespace polmd
