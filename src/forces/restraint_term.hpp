#pragma once

#include <memory>

#include "forces/force_term.hpp"
#include "model/system.hpp"

namespace polmd {

/// Null if the system has no restraints. They are in double at any precision.
std::unique_ptr<ForceTerm> make_restraint_term(const DeviceState& state, const System& system,
                                               ShareLayout& layout);

}  // namespace polmd
