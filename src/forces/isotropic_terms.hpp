#pragma once

#include <memory>
#include <vector>

#include "forces/force_term.hpp"
#include "model/system.hpp"

namespace polmd {

/// Appends what a system has of van der Waals, partial charges and dispersion.
void add_isotropic_terms(std::vector<std::unique_ptr<ForceTerm>>& terms, const DeviceState& state,
                         const System& system, const Configuration& first, Precision precision,
                         ShareLayout& layout);

}  // namespace polmd
