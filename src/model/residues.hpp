// Names amino acids by elements and bonds alone, for the TORTORS maps of Amber's ff19SB.
#pragma once

#include <string_view>

#include "model/topology.hpp"

namespace polmd {

/// Such as "ALA", for an α carbon between these neighbours in the backbone. Empty for any other
/// atom, and for the residues that have no map of their own.
std::string_view residue_name(const Topology& topology, int before, int alpha, int after);

/// Whether `residue_name` can give this name.
bool is_residue_name(std::string_view name);

}  // namespace polmd
