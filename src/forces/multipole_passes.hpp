#pragma once

#include <cstdint>
#include <vector>

#include "forces/dipole_series.hpp"
#include "model/nonbonded.hpp"

namespace polmd {

/// One evaluation of the energy of some of the sources. A pass over all of them gives the multipole
/// and polarization energies in one sum; others take out or put in what the model has differently.
template <class Real, int sets>
struct MultipolePass {
  enum class Part : std::uint8_t { all, permanent, induced };

  Part part;
  Term term;
  double weight;
  Mixture<Real, sets> dipoles = {};  ///< of the induced part
  bool only_measures = false;        ///< and adds nothing to the forces
};

/// Whether the pass over all sources gives the multipole energy too, as part of that of
/// polarization.
inline bool has_joint_pass(const Electrostatics& model) {
  return model.polarization && model.multipole_term && model.ewald == model.polarization->ewald;
}

/// `series` is null unless the dipoles are one.
template <class Real, int sets>
std::vector<MultipolePass<Real, sets>> choose_passes(const Electrostatics& model,
                                                     const DipoleSeries<Real, sets>* series) {
  using Part = typename MultipolePass<Real, sets>::Part;
  std::vector<MultipolePass<Real, sets>> passes;
  if (!model.polarization) {
    if (model.multipole_term) passes.push_back({Part::all, Term::multipole, 1});
    return passes;
  }
  passes.push_back({Part::all, Term::polarization, 1});
  if (series != nullptr) {
    for (const auto& [dipoles, weight] : series->corrections()) {
      passes.push_back({Part::induced, Term::polarization, weight, dipoles});
    }
  }
  if (!has_joint_pass(model)) {
    passes.push_back({Part::permanent, Term::polarization, -1});
    if (model.multipole_term) passes.push_back({Part::permanent, Term::multipole, 1});
  }
  return passes;
}

}  // namespace polmd
