// The settings of particle mesh Ewald.
#pragma once

#include "model/cell.hpp"
#include "model/keywords.hpp"
#include "model/nonbonded.hpp"

namespace polmd {

/// Of the real-space sum, Å.
double ewald_cutoff(const Keywords& keywords, const Cell& cell);

/// Fills in the Ewald sums of the multipoles and of polarization, for the term's cutoff.
void assign_ewald_sums(Electrostatics& term, const Keywords& keywords, const Cell& cell);

}  // namespace polmd
