// The middle level of three-level RESPA: Lagardère, Aviat and Piquemal, J. Phys. Chem. Lett. 10,
// 2593 (2019).
#pragma once

#include "model/system.hpp"

namespace polmd {

class Keywords;

/// Where the short-range part of each term ends, Å.
struct ShortRanges {
  double van_der_waals = 7;
  double multipoles = 5;
  double charges = 5;
  double dispersion = 7;
  double repulsion = 4;
  double charge_transfer = 4;
  double healing = 0.5;  ///< the width over which each fades out
};

ShortRanges short_ranges_of(const Keywords& keywords);

/// A cheap model of the nonbonded forces that change quickly. The long level is the whole force
/// less this, so the choice bears on stability and the error of a step, but not on the energy.
System short_range_part(const System& system, const ShortRanges& ranges);

}  // namespace polmd
