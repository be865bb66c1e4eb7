#pragma once

#include <memory>

#include "forces/force_term.hpp"

namespace polmd {

/// The energy of partial charges in a uniform field. Null unless the system has both.
std::unique_ptr<ForceTerm> make_charges_in_field(const TermSetup& setup);

}  // namespace polmd
