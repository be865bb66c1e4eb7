#pragma once

#include "forces/force_term.hpp"

namespace polmd {

/// Appends what a system has of van der Waals, partial charges and dispersion.
void add_isotropic_terms(ForceTerms& terms, const TermSetup& setup);

}  // namespace polmd
