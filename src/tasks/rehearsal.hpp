// Sets a run up without doing it, to learn what it needs.
#pragma once

#include <cstddef>
#include <vector>

#include "dynamics/scheme.hpp"
#include "forces/force_term.hpp"
#include "model/system.hpp"

namespace polmd {

/// The bytes that a simulation allocates on any device before its first step. Little of that memory
/// is touched, so the figure may exceed what this machine has.
std::size_t memory_needed(const System& system, const Configuration& configuration,
                          const Scheme& scheme, Precision precision);

/// The terms that an evaluation would report, in their order.
std::vector<Term> terms_of(const System& system, const Configuration& configuration);

}  // namespace polmd
