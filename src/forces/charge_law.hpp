// From the model of partial charges to the law that the pair kernel takes.
#pragma once

#include "forces/radial_term.hpp"
#include "forces/source_tables.hpp"
#include "ops/charges.hpp"

namespace polmd {

/// Under Ewald even an excluded pair has a term, which takes it out of the mesh.
inline RadialRequest list_request(const Charges& model) {
  return {.reductions = {},
          .kinds = std::vector<int>(model.values.size()),
          .scaled = model.scaled,
          .ignored_scalings = model.ewald ? 0 : exclusions(model.scaled.scales),
          .cutoff = model.cutoff};
}

/// Adds the law to a term, and returns it.
template <class Real>
ChargeLaw<Real, true> add_law(RadialTerm<Real>& term, const Charges& model) {
  const auto charges = point_sources<Real>(model.values);
  const SortCharges<Real> sort{.count = static_cast<int>(charges.size()),
                               .atom_of_slot = term.atom_of_slot(),
                               .charges = term.keep(charges),
                               .sorted = term.keep(charges)};
  term.after_each_build().launch(sort);
  const ChargeLaw<Real, true> law{
      .charges = sort.sorted,
      .coulomb = static_cast<Real>(model.coulomb),
      .beta = static_cast<Real>(model.ewald ? model.ewald->coefficient : 0),
      .scales = term.keep_scales(model.scaled.scales),
      .taper = Taper<Real>::between(model.taper_start, model.cutoff),
      .ending = {static_cast<Real>(model.shift), static_cast<Real>(model.bump)}};
  term.add(Term::charge, law, model.cutoff);
  return law;
}

}  // namespace polmd
