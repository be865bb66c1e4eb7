#pragma once

#include <memory>

#include "forces/force_term.hpp"

namespace polmd {

/// Null if the system has no ZBL term.
std::unique_ptr<ForceTerm> make_zbl_term(const TermSetup& setup);

}  // namespace polmd
