// Where the nonbonded terms fade and end.
#pragma once

#include <string_view>

#include "model/cell.hpp"
#include "model/keywords.hpp"

namespace polmd {

/// The keyword `name` or CUTOFF, whichever comes later, or else `absent`. Infinite for none.
double cutoff_of(const Keywords& keywords, std::string_view name, double absent, const Cell& cell);

/// The cutoff of a term without an Ewald sum if no keyword gives one.
double usual_cutoff(const Cell& cell);

/// Whether a cutoff reaches all atoms of a system without a box.
bool has_no_limit(double cutoff, const Cell& cell);

/// What the keyword `name` or TAPER asks for, whichever comes later, Å.
double asked_taper_start(const Keywords& keywords, std::string_view name, double cutoff);

/// Where a term does start to fade, Å. The cutoff if there is no taper.
double taper_start_of(const Keywords& keywords, std::string_view name, double cutoff,
                      const Cell& cell);

/// Whether a term has the long-range correction that the keyword `name` asks for.
bool corrects_tail(const Keywords& keywords, std::string_view name, bool tapered, const Cell& cell);

}  // namespace polmd
