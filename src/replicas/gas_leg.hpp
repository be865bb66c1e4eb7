// The ligand alone, whose free energy is taken from that in the liquid.
#pragma once

#include <filesystem>

#include "model/input.hpp"

namespace polmd {

/// With its own key file, or if `key` is empty, with the liquid's less all that is about a liquid.
/// Throws an `InputError` unless it is the liquid's ligand, and is switched off in the same way.
Input load_gas_leg(const Input& liquid, const std::filesystem::path& coordinates,
                   const std::filesystem::path& key);

}  // namespace polmd
