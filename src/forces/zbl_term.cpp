#include "forces/zbl_term.hpp"

#include "forces/radial_term.hpp"
#include "ops/zbl.hpp"

namespace polmd {
namespace {

template <class Real>
std::unique_ptr<ForceTerm> zbl_term_in(const TermSetup& setup, const Zbl& model) {
  std::vector<Padded<ZblPair<Real>>> pairs;
  for (const int own : model.atomic_numbers) {
    for (const int other : model.atomic_numbers) {
      pairs.push_back({zbl_pair<Real>(own, other, model.inner, model.outer)});
    }
  }
  auto term = std::make_unique<RadialTerm<Real>>(
      setup, RadialRequest{.reductions = {},
                           .kinds = model.kinds,
                           .scaled = ScaledPartnerRows::none(setup.state.atom_count),
                           .ignored_scalings = 0,
                           .cutoff = model.outer});
  term->add(Term::zbl,
            ZblLaw<Real>{term->keep(pairs), static_cast<int>(model.atomic_numbers.size()),
                         static_cast<Real>(model.inner)},
            model.outer);
  return term;
}

}  // namespace

std::unique_ptr<ForceTerm> make_zbl_term(const TermSetup& setup) {
  if (!setup.system.zbl) return nullptr;
  return in_precision(setup.precision,
                      [&]<class Real> { return zbl_term_in<Real>(setup, *setup.system.zbl); });
}

}  // namespace polmd
