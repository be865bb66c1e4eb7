#include "forces/uniform_field.hpp"

#include <cmath>

#include "model/graph.hpp"

namespace polmd {

UniformField::UniformField(const DeviceState& state, const System& system,
                           const OuterField& outer_field, const std::vector<double>& charges,
                           const int* atom_of_slot)
    : state_(state),
      outer_field_(outer_field),
      body_centred_(is_body_centred(system.cell_shape)),
      atom_of_slot_(atom_of_slot),
      field_(state.device) {
  if (!outer_field.wraps_ions) return;
  const IndexRows molecules = connected_components(system.bonds).members;
  std::vector<int> first{0};
  std::vector<WrapIons::Member> members;
  std::vector<double> ion_charges;
  for (int molecule = 0; molecule < molecules.size(); ++molecule) {
    double charge = 0;
    double mass = 0;
    for (const int atom : molecules[molecule]) {
      charge += charges[atom];
      mass += system.masses[atom];
    }
    if (std::abs(charge) < 1e-12 || mass == 0) continue;
    for (const int atom : molecules[molecule])
      members.push_back({atom, system.masses[atom] / mass});
    first.push_back(static_cast<int>(members.size()));
    ion_charges.push_back(charge);
  }
  first_members_ = {state.device, first};
  members_ = {state.device, members};
  ion_charges_ = {state.device, ion_charges};
}

Program UniformField::wrap_ions(double coulomb, Totals* totals) const {
  if (ion_charges_.size() == 0) return {};
  return Program().launch(WrapIons{static_cast<int>(ion_charges_.size()),
                                   first_members_.data(),
                                   members_.data(),
                                   ion_charges_.data(),
                                   state_.positions,
                                   state_.lattice,
                                   body_centred_,
                                   {coulomb * outer_field_.applied, state_.field_factor},
                                   totals});
}

}  // namespace polmd
