#pragma once

#include <memory>

#include "forces/force_term.hpp"

namespace polmd {

/// Null if the system has no restraints. They are in double at any precision.
std::unique_ptr<ForceTerm> make_restraint_term(const TermSetup& setup);

}  // namespace polmd
