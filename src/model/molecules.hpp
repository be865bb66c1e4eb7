// Moving atoms by whole cells, which changes no energy.
#pragma once

#include <span>

#include "model/cell.hpp"
#include "model/topology.hpp"

namespace polmd {

/// Moves atoms so that no bond crosses the cell wall; the first atom of each molecule stays.
/// Returns false if that cannot be done because bonds close a loop through the wall.
bool make_molecules_whole(std::span<Vec3d> positions, const Topology& topology, const Cell& cell);

/// Moves each molecule so that its centre of mass lies in the cell centred on the origin.
void wrap_molecules(std::span<Vec3d> positions, const Topology& topology, const Cell& cell);

}  // namespace polmd
