#pragma once

#include <memory>

#include "forces/force_term.hpp"

namespace polmd {

/// Null if the system has no SNAP term.
std::unique_ptr<ForceTerm> make_snap_term(const TermSetup& setup);

}  // namespace polmd
