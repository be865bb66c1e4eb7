#pragma once

#include <memory>

#include "forces/force_term.hpp"
#include "model/system.hpp"

namespace polmd {

/// Null if the system has no ZBL term.
std::unique_ptr<ForceTerm> make_zbl_term(const DeviceState& state, const System& system,
                                         const Configuration& first, Precision precision,
                                         ShareLayout& layout);

}  // namespace polmd
