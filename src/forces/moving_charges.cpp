#include "forces/moving_charges.hpp"

namespace polmd {

MovingCharges::MovingCharges(const DeviceState& state, const SitePositions& positions,
                             const InteractionList<ChargeFlux>& flux, ShareLayout& layout)
    : count_(static_cast<int>(flux.interactions.size())), positions_(positions) {
  if (count_ == 0) return;
  ShareLayout charge_layout(state.atom_count);
  std::vector<FluxRecord> records;
  records.reserve(count_);
  for (const auto& [atoms, formula] : flux.interactions) {
    FluxRecord& record = records.emplace_back(FluxRecord{atoms, {}, {}, formula});
    for (int i = 0; i < ChargeFlux::atom_count; ++i) {
      record.charge_places[i] = charge_layout.claim(atoms[i]);
      record.gradient_places[i] = layout.claim(atoms[i]);
    }
  }
  const std::vector<int> offsets = charge_layout.offsets();
  records_ = {state.device, records};
  formulas_ = {state.device, flux.formulas};
  first_gains_ = {state.device, offsets};
  gains_ = Buffer<double>(state.device, offsets.back());
  potentials_ = Buffer<double>(state.device, state.atom_count);
}

Program MovingCharges::move() const {
  if (count_ == 0) return {};
  return Program().launch(
      MoveCharges{count_, records_.data(), formulas_.data(), positions_, gains()});
}

Program MovingCharges::forces(const GradientShares& gradient, Totals* totals) const {
  if (count_ == 0) return {};
  return measuring_if(totals != nullptr, [&]<bool measures> {
    return Program().launch(FluxGradient<measures>{count_, records_.data(), formulas_.data(),
                                                   positions_, potentials(), gradient, totals});
  });
}

}  // namespace polmd
