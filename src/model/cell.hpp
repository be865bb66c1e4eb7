#pragma once

#include <cstdint>
#include <optional>

#include "io/box.hpp"
#include "physics/lattice.hpp"

namespace polmd {

/// The last two are body-centred: their primitive cell is a, b, (a + b + c)/2 of the box.
enum class CellShape : std::uint8_t { none, parallelepiped, octahedron, dodecahedron };

constexpr bool is_body_centred(CellShape shape) {
  return shape == CellShape::octahedron || shape == CellShape::dodecahedron;
}

/// The periodic box as files give it.
struct Cell {
  CellShape shape = CellShape::none;
  Vec3d lengths{};  ///< Å
  Vec3d angles{};   ///< α, β, γ in degrees
  /// The cell only serves the Ewald sum of a system whose files give none.
  bool improvised = false;

  bool periodic() const { return shape != CellShape::none; }
  Lattice lattice() const;
  /// The cell of this shape that has another lattice, with a along x and b in the xy plane.
  Cell with(const Lattice& other) const;
  /// For writing to a file; empty if the files gave no cell.
  std::optional<Box> box() const;
};

}  // namespace polmd
