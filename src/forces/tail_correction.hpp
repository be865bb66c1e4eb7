#pragma once

#include <functional>
#include <vector>

#include "ops/radial_pairs.hpp"
#include "physics/radial.hpp"

namespace polmd {

/// For each pair of kinds, how many ordered pairs of atoms have it, each atom with itself included.
std::vector<double> count_pairs(const std::vector<int>& kinds, int kind_count);

/// What a taper and a cutoff leave out of a uniform fluid, as Tinker's midpoint sum from the start
/// of the taper to 100 Å. `all_pairs(r)` is the energy of all ordered pairs of atoms at distance r.
TailCorrection tail_correction(double taper_start, double cutoff,
                               const std::function<Radial<double>(double)>& all_pairs);

}  // namespace polmd
