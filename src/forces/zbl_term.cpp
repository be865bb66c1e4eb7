#include "forces/zbl_term.hpp"

#include "forces/radial_term.hpp"
#include "ops/zbl.hpp"

namespace polmd {
namespace {

template <class Real>
std::unique_ptr<ForceTerm> zbl_term_in(const DeviceState& state, const System& system,
                                       const Configuration& first, ShareLayout& layout) {
  const Zbl& model = *system.zbl;
  std::vector<Padded<ZblPair<Real>>> pairs;
  for (const int own : model.atomic_numbers) {
    for (const int other : model.atomic_numbers) {
      pairs.push_back({zbl_pair<Real>(own, other, model.inner, model.outer)});
    }
  }
  auto term = std::make_unique<RadialTerm<Real>>(
      state, system, first,
      RadialRequest{.reductions = {},
                    .kinds = model.kinds,
                    .scaled = ScaledPartnerRows::none(state.atom_count),
                    .ignored_scalings = 0,
                    .cutoff = model.outer},
      layout);
  term->add(Term::zbl,
            ZblLaw<Real>{term->keep(pairs), static_cast<int>(model.atomic_numbers.size()),
                         static_cast<Real>(model.inner)},
            model.outer);
  return term;
}

}  // namespace

std::unique_ptr<ForceTerm> make_zbl_term(const DeviceState& state, const System& system,
                                         const Configuration& first, Precision precision,
                                         ShareLayout& layout) {
  if (!system.zbl) return nullptr;
  return precision == Precision::mixed ? zbl_term_in<float>(state, system, first, layout)
                                       : zbl_term_in<double>(state, system, first, layout);
}

}  // namespace polmd
