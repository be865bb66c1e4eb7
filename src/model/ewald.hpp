// The settings of particle mesh Ewald.
#pragma once

#include "model/cell.hpp"
#include "model/keywords.hpp"
#include "model/nonbonded.hpp"

namespace polmd {

/// Rounds up to an even number with no prime factor above 5.
int fast_grid_size(int least);

/// Of the real-space sum, Å.
double ewald_cutoff(const Keywords& keywords, const Cell& cell,
                    std::string_view name = "ewald-cutoff");

/// For a term with this cutoff.
EwaldSum charge_ewald_sum(const Keywords& keywords, const Cell& cell, double cutoff);
EwaldSum dispersion_ewald_sum(const Keywords& keywords, const Cell& cell, double cutoff);

/// Fills in the Ewald sums of the multipoles and of polarization, for the term's cutoff.
void assign_ewald_sums(Electrostatics& term, const Keywords& keywords, const Cell& cell);

}  // namespace polmd
