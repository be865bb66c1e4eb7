#pragma once

#include <memory>

#include "forces/force_term.hpp"
#include "model/system.hpp"

namespace polmd {

/// The energy of partial charges in a uniform field. Null unless the system has both.
std::unique_ptr<ForceTerm> make_charges_in_field(const DeviceState& state, const System& system,
                                                 ShareLayout& layout);

}  // namespace polmd
