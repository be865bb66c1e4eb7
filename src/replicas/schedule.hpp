// The lambdas of the windows of a free-energy calculation.
#pragma once

#include <vector>

#include "io/source.hpp"
#include "model/alchemy.hpp"

namespace polmd {

/// 18 states that switch the ligand on: its van der Waals energy, then its electrostatics.
std::vector<Lambdas> usual_schedule(double torsion);

/// A line for each state: ELE-LAMBDA, VDW-LAMBDA and, in place of `torsion`, perhaps TORS-LAMBDA.
std::vector<Lambdas> parse_schedule(const Source& source, double torsion);

}  // namespace polmd
