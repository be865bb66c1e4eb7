#pragma once

#include "forces/force_term.hpp"
#include "model/valence.hpp"
#include "ops/charge_flux.hpp"

namespace polmd {

/// The charge flux of a term, which may have none. The term adds `gains` to its charges after
/// `move`, and fills `potentials` before `forces`.
class MovingCharges {
 public:
  MovingCharges(const DeviceState& state, const SitePositions& positions,
                const InteractionList<ChargeFlux>& flux, ShareLayout& layout);

  Program move() const;
  ChargeShares gains() const { return {gains_.data(), first_gains_.data()}; }

  /// ∂E/∂q of each atom, kcal/(mol e); null without flux.
  double* potentials() const { return potentials_.data(); }
  /// Leaves the virial in `totals`, unless that is null.
  Program forces(const GradientShares& gradient, Totals* totals) const;

 private:
  int count_;
  SitePositions positions_;
  Buffer<FluxRecord> records_;
  Buffer<ChargeFlux> formulas_;
  Buffer<int> first_gains_;
  Buffer<double> gains_, potentials_;
};

}  // namespace polmd
