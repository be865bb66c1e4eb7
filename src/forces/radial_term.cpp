#include "forces/radial_term.hpp"

#include <algorithm>

namespace polmd {
namespace {

constexpr double radial_list_buffer = 1.5;  // Å; every step pays for the pairs in it

std::vector<SiteShares> claim_site_shares(int atom_count, const std::vector<Reduction>& reductions,
                                          ShareLayout& layout) {
  std::vector<SiteShares> places;
  places.reserve(atom_count);
  for (int atom = 0; atom < atom_count; ++atom) {
    const int parent = reductions.empty() ? atom : reductions[atom].parent;
    places.push_back({layout.claim(atom), parent == atom ? -1 : layout.claim(parent)});
  }
  return places;
}

/// A reduced site moves with its parent too.
std::vector<std::uint8_t> fixed_sites(const InactiveAtoms& inactive,
                                      const std::vector<Reduction>& reductions) {
  std::vector<std::uint8_t> fixed = inactive.flags;
  for (std::size_t atom = 0; inactive.any() && atom < reductions.size(); ++atom) {
    fixed[atom] &= inactive.flags[reductions[atom].parent];
  }
  return fixed;
}

}  // namespace

std::uint32_t exclusions(const std::vector<double>& scales) {
  std::uint32_t bits = 0;
  for (std::size_t kind = 0; kind < scales.size(); ++kind) {
    bits |= scales[kind] == 0 ? 1U << kind : 0;
  }
  return bits;
}

template <class Real>
RadialTerm<Real>::RadialTerm(const TermSetup& setup, const RadialRequest& request)
    : state_(setup.state),
      reductions_(request.reductions.empty() ? Buffer<Reduction>()
                                             : Buffer(state_.device, request.reductions)),
      places_(state_.device,
              claim_site_shares(state_.atom_count, request.reductions, setup.layout)),
      list_(
          state_, setup.first,
          {.sites = {state_.positions, reductions_.data(), state_.lattice, setup.system.bonds_wrap},
           .clusters = setup.clusters,
           .kinds = request.kinds,
           .scaled = request.scaled,
           .ignored_scalings = request.ignored_scalings,
           .cutoff = request.cutoff,
           .buffer = radial_list_buffer,
           .fixed = fixed_sites(setup.system.inactive, request.reductions)}),
      totals_(state_.device, 1) {}

template <class Real>
Program RadialTerm<Real>::evaluate(const GradientShares& gradient, Detail detail) {
  const auto output = [&](const TailCorrection& tail, Totals* totals) {
    return RadialOutput{list_.atom_of_slot(),
                        reductions_.data(),
                        places_.data(),
                        gradient,
                        tail,
                        state_.lattice,
                        totals};
  };
  Program program = list_.update(after_build_);
  TailCorrection tail;
  for (Totals* totals = by_part_.data(); const Part& part : parts_) {
    tail = {tail.energy + part.tail.energy, tail.virial + part.tail.virial};
    if (detail != Detail::breakdown || parts_.size() == 1) continue;
    PairList<Real> list = list_.pairs();
    list.cutoff_squared = static_cast<Real>(part.cutoff * part.cutoff);
    program.then(part.pass(list, output(part.tail, totals++)));
  }
  return program.then(
      whole_(list_.pairs(), output(tail, detail == Detail::gradient ? nullptr : totals_.data())));
}

template <class Real>
std::vector<TermEnergy> RadialTerm<Real>::breakdown() const {
  std::vector<TermEnergy> terms;
  for (const Totals& sum : (parts_.size() == 1 ? totals_ : by_part_).download()) {
    terms.push_back(TermEnergy::of(parts_[terms.size()].term, sum));
  }
  return terms;
}

template <class Real>
bool RadialTerm<Real>::visit_pairs(Term term, PairEnergyOf Part::* energy_of,
                                   const ItemVisitor& visit) const {
  if constexpr (std::is_same_v<Real, double>) {
    const Part& part = *std::ranges::find(parts_, term, &Part::term);
    PairList<double> pairs = list_.pairs();
    pairs.cutoff_squared = part.cutoff * part.cutoff;
    list_pairs(pairs, list_.atom_of_slot(), part.*energy_of, visit);
  }
  return std::is_same_v<Real, double>;
}

template <class Real>
bool RadialTerm<Real>::list_items(Term term, const ItemVisitor& visit) const {
  return visit_pairs(term, &Part::unscreened_energy, visit);
}

template <class Real>
std::vector<double> RadialTerm<Real>::atom_energies(Term term) const {
  std::vector<double> energies(state_.atom_count);
  if (!visit_pairs(term, &Part::pair_energy, dividing_among(energies, term))) return {};
  return energies;
}

template class RadialTerm<float>;
template class RadialTerm<double>;

}  // namespace polmd
