// The host's side of ops/multipole_sites.hpp.
#pragma once

#include <vector>

#include "forces/moving_charges.hpp"
#include "forces/source_tables.hpp"
#include "model/nonbonded.hpp"
#include "ops/multipole_sites.hpp"

namespace polmd {

/// Turns the multipoles of the atoms from their frames into the sources of a list's slots, and the
/// loads on those sources back into a gradient.
template <class Real, int sets>
class MultipoleSites {
 public:
  using Source = Padded<SiteSource<Real, sets>>;

  MultipoleSites(const DeviceState& state, const Electrostatics& model, bool bonds_wrap,
                 ShareLayout& layout)
      : count_(state.atom_count),
        coulomb_(model.coulomb),
        mutual_(!model.polarization || model.polarization->mutual()),
        local_frames_(state.device, model.frames),
        frames_{{state.positions, nullptr, state.lattice, bonds_wrap}, local_frames_.data()},
        local_(state.device, narrowed<Real>(model.multipoles)),
        polarizabilities_(state.device, polarizability_table(model)),
        sorted_polarizabilities_(state.device, state.atom_count),
        places_(state.device, claim_shares(model, layout)),
        sources_(state.device, state.atom_count),
        flux_(state, frames_.positions, model.flux, layout) {}

  const SitePositions& positions() const { return frames_.positions; }

  /// Of the slots, after `place`.
  const Buffer<Source>& sources() const { return sources_; }
  const Polarizability<Real>* polarizabilities() const { return sorted_polarizabilities_.data(); }

  /// Comes before `place`, but needs no slots.
  Program move_charges() const { return flux_.move(); }

  Program place(const int* slots, const SecondMultipoles<Real>& second,
                const DipoleHistory<Real, sets>& history) const {
    return Program().launch(PlaceMultipoles<Real, sets>{
        count_, frames_, local_.data(), flux_.gains(), second, polarizabilities_.data(), history,
        slots, sources_.data(), sorted_polarizabilities_.data()});
  }

  /// Adds up layers of loads. Measuring fills two totals: of the torques, and of the charge flux.
  template <bool measures>
  Program transfer(const int* slots, const Buffer<Load<Real>>& loads,
                   const GradientShares& gradient, Totals* torque_totals,
                   Totals* flux_totals) const {
    const int layer_count = static_cast<int>(loads.size() / sources_.size());
    return Program()
        .launch(TransferLoads<Real, sets, measures>{
            count_, frames_, slots, loads.data(), layer_count, sources_.data(),
            mutual_ ? polarizabilities_.data() : nullptr, coulomb_, places_.data(), gradient,
            flux_.potentials(), torque_totals})
        .then(flux_.forces(gradient, measures ? flux_totals : nullptr));
  }

 private:
  static std::vector<FrameShares> claim_shares(const Electrostatics& model, ShareLayout& layout) {
    const auto claim = [&](int atom) { return atom < 0 ? -1 : layout.claim(atom); };
    std::vector<FrameShares> places;
    places.reserve(model.frames.size());
    for (int atom = 0; const LocalFrame& frame : model.frames) {
      places.push_back({claim(atom++), {claim(frame.z), claim(frame.x), claim(frame.y)}});
    }
    return places;
  }

  static std::vector<Polarizability<Real>> polarizability_table(const Electrostatics& model) {
    if (!model.polarization) return std::vector<Polarizability<Real>>(model.frames.size());
    return mapped(model.polarization->polarizabilities, [](double value) {
      return Polarizability<Real>{static_cast<Real>(value),
                                  static_cast<Real>(value == 0 ? 0 : 1 / value)};
    });
  }

  int count_;
  double coulomb_;
  bool mutual_;  ///< unless the dipoles are a series, which measures its own work
  Buffer<LocalFrame> local_frames_;
  Frames frames_;
  Buffer<Multipole<Real>> local_;
  Buffer<Polarizability<Real>> polarizabilities_, sorted_polarizabilities_;
  Buffer<FrameShares> places_;
  Buffer<Source> sources_;
  MovingCharges flux_;
};

}  // namespace polmd
