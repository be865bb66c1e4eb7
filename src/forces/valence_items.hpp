#pragma once

#include "forces/item.hpp"
#include "ops/valence.hpp"

namespace polmd {

/// Visits the interactions of the one list that starts at the item `begin`. The memory must be that
/// of the CPU back end.
void list_valence(const ValenceInteractions& interactions, int begin, const ItemVisitor& visit);

}  // namespace polmd
