#pragma once

#include <vector>

#include "forces/force_term.hpp"
#include "model/system.hpp"
#include "ops/uniform_field.hpp"

namespace polmd {

/// An applied field and the vacuum boundary of an Ewald sum, for sources in the order of a list.
class UniformField {
 public:
  /// `charges` are those of the atoms, in input order.
  UniformField(const DeviceState& state, const System& system, const OuterField& outer_field,
               const std::vector<double>& charges, const int* atom_of_slot);

  /// Whether induced dipoles add to the field.
  bool reacts() const { return outer_field_.vacuum; }
  /// Of the last `find`.
  const Dipoles<double, 2>* value() const { return field_.data(); }

  /// The field that the atoms make, with the applied field or without. `totals` may be null.
  template <class Atom>
  Program find(const Atom* atoms, bool applied, double coulomb = 0,
               Totals* totals = nullptr) const {
    return Program().launch(
        SumCellDipole<Atom>{state_.atom_count,
                            atoms,
                            atom_of_slot_,
                            state_.positions,
                            state_.lattice,
                            {applied ? outer_field_.applied : Vec3d{}, state_.field_factor},
                            reacts(),
                            field_.data(),
                            coulomb,
                            totals});
  }

  /// What the energy and virial in the applied field lack while ions lie outside the cell.
  Program wrap_ions(double coulomb, Totals* totals) const;

 private:
  DeviceState state_;
  OuterField outer_field_;
  bool body_centred_;
  const int* atom_of_slot_;
  Scalar<Dipoles<double, 2>> field_;
  Buffer<int> first_members_;
  Buffer<WrapIons::Member> members_;
  Buffer<double> ion_charges_;
};

}  // namespace polmd
