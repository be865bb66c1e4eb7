// Keeps the grids of the Ewald sums fine enough for a cell that grows.
#pragma once

#include <array>

#include "model/system.hpp"

namespace polmd {

/// For each axis, the factor by which the grids of the input's cell need more points in a later
/// one. It is 1 for as long as they would be at most 5% coarser there.
Vec3d mesh_refinement(const Cell& original, const Cell& later);

/// Whether grids refined so would be over 5% coarser in the later cell than in the original one.
bool outgrows_mesh(const Cell& original, const Vec3d& refinement, const Cell& later);

bool has_mesh(const System& system);

/// Returns the most points along each axis. Throws if a grid would pass the limit.
std::array<int, 3> refine_meshes(System& system, const Vec3d& refinement);

}  // namespace polmd
