#pragma once

#include "model/keywords.hpp"
#include "model/topology.hpp"

namespace polmd {

/// Throws an `InputError` if a record of a term that the engine lacks would act on these atoms.
void refuse_lacking_terms(const Keywords& keywords, const Topology& topology);

}  // namespace polmd
