// From the van der Waals model to the law that the pair kernel takes.
#pragma once

#include "forces/mapped.hpp"
#include "forces/radial_term.hpp"
#include "ops/van_der_waals.hpp"

namespace polmd {

bool reduces_sites(const VanDerWaals& model);
bool has_soft_core(const VanDerWaals& model);
RadialRequest list_request(const VanDerWaals& model);
TailCorrection tail_correction(const VanDerWaals& model);

/// Calls `visit` with the model's potential, which is soft only if some pair needs that.
template <class Real, class Visit>
void visit_potential(const VanDerWaals& model, const Visit& visit) {
  const bool soft = has_soft_core(model);
  const auto delta = static_cast<Real>(model.delta);
  const auto gamma = static_cast<Real>(model.gamma);
  if (model.form == VanDerWaals::Form::lennard_jones) {
    soft ? visit(LennardJones<Real, true>{}) : visit(LennardJones<Real, false>{});
  } else {
    soft ? visit(Buffered147<Real, true>{delta, gamma})
         : visit(Buffered147<Real, false>{delta, gamma});
  }
}

/// Adds the law to a term, and returns it.
template <class Potential, class Real>
VanDerWaalsLaw<Potential> add_law(RadialTerm<Real>& term, const VanDerWaals& model,
                                  const Potential& potential) {
  using Pair = VanDerWaals::Pair;
  const auto wells = [&](double Pair::* minimum, double Pair::* depth) {
    return term.keep(mapped(model.pairs, [&](const Pair& pair) {
      return Padded<PairWell<Real, Potential::soft>>{
          potential.well(pair.*minimum, pair.*depth, pair.coupling)};
    }));
  };
  std::vector<Padded<WellScale<Real>>> scales;
  scales.reserve(model.scaled.scales.size());
  for (int bonds = 0; const double factor : model.scaled.scales) {
    const bool one_four = bonds++ == 3;
    scales.push_back({{static_cast<Real>(factor), Real(one_four ? 1 : 0)}});
  }
  const VanDerWaalsLaw<Potential> law{
      .potential = potential,
      .taper = Taper<Real>::between(model.taper_start, model.cutoff),
      .wells = wells(&Pair::minimum, &Pair::depth),
      .wells_14 = wells(&Pair::minimum_14, &Pair::depth_14),
      .kind_count = model.kind_count,
      .scales = term.keep(scales),
      .scale_count = static_cast<int>(scales.size())};
  term.add(Term::van_der_waals, law, model.cutoff, tail_correction(model));
  return law;
}

}  // namespace polmd
