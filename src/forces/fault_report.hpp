#pragma once

#include <string>
#include <vector>

#include "ops/status.hpp"
#include "physics/lattice.hpp"

namespace polmd {

/// Says what went wrong, at which atom, and which other atom is nearest to it: a clash is the usual
/// cause.
std::string describe(const Status& status, const std::vector<Vec3d>& positions,
                     const Lattice& lattice);

}  // namespace polmd
