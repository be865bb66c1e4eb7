#pragma once

#include <memory>

#include "forces/force_term.hpp"

namespace polmd {

/// All bonded terms, which one kernel evaluates. It is in double at any precision.
std::unique_ptr<ForceTerm> make_valence_term(const TermSetup& setup);

}  // namespace polmd
