// Which cell a system has.
#pragma once

#include <optional>
#include <span>

#include "model/cell.hpp"
#include "model/keywords.hpp"

namespace polmd {

/// The box of a coordinate or restart file, which wins, or else that of the key file, in the shape
/// that the key file asks for.
Cell choose_cell(const std::optional<Box>& box, const Keywords& keywords);

/// For an Ewald sum without a cell: a cube of edge 2 (longest distance between atoms + `margin`).
Cell improvise_cell(std::span<const Vec3d> positions, double margin);

}  // namespace polmd
