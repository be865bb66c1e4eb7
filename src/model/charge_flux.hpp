#pragma once

#include "model/alchemy.hpp"
#include "model/keywords.hpp"
#include "model/topology.hpp"
#include "model/valence.hpp"
#include "physics/charge_flux.hpp"

namespace polmd {

/// For the bonds and angles that have a BNDCFLUX or ANGCFLUX record.
InteractionList<ChargeFlux> assign_charge_flux(const Keywords& keywords, const Topology& topology,
                                               const Alchemy& alchemy);

}  // namespace polmd
