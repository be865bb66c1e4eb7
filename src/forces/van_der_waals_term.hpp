#pragma once

#include <memory>

#include "forces/force_term.hpp"
#include "model/system.hpp"

namespace polmd {

std::unique_ptr<ForceTerm> make_van_der_waals_term(const DeviceState& state, const System& system,
                                                   const Configuration& first, Precision precision,
                                                   ShareLayout& layout);

}  // namespace polmd
