// Atoms and their periodic images.
#pragma once

#include <optional>
#include <span>
#include <utility>

#include "model/cell.hpp"
#include "model/topology.hpp"

namespace polmd {

/// Moves atoms so that no bond crosses the cell wall; the first atom of each molecule stays.
/// Returns false if that cannot be done because bonds close a loop through the wall.
bool make_molecules_whole(std::span<Vec3d> positions, const Topology& topology, const Cell& cell);

/// Moves each of the `bodies` so that its centre of mass lies in the cell centred on the origin.
void wrap_molecules(std::span<Vec3d> positions, const Topology& topology, const Cell& cell);

/// Two atoms on one spot, or on images of one spot, if there are any.
std::optional<std::pair<int, int>> find_coincident_atoms(std::span<const Vec3d> positions,
                                                         const Cell& cell);

}  // namespace polmd
