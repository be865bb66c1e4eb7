// The largest input that is read. doc/files.md states these.
#pragma once

#include <cstddef>

namespace polmd::limits {

/// An entry of a neighbour list has 24 bits for the atom.
constexpr int atoms = 16'000'000;
/// The chains of five atoms through an atom grow as the fourth power of this.
constexpr int bonds_per_atom = 16;
constexpr std::size_t line_length = 1'000'000;  ///< bytes
constexpr int grid_points = 864;                ///< along each axis

}  // namespace polmd::limits
