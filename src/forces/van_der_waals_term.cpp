#include "forces/van_der_waals_term.hpp"

#include <cmath>
#include <numbers>

#include "forces/mapped.hpp"
#include "forces/neighbor_list.hpp"
#include "ops/van_der_waals.hpp"

namespace polmd {
namespace {

constexpr double list_buffer = 1.5;  // Å; every step pays for the pairs in it

/// Tinker's midpoint sum, from the start of the taper to 100 Å, over a uniform fluid of all kinds.
TailCorrection tail_correction(const VanDerWaals& model) {
  constexpr double end = 100;
  if (!model.correction || model.taper_start >= end) return {};
  std::vector<double> counts(model.kind_count);
  for (const VanDerWaals::Site& site : model.sites) ++counts[site.kind];

  const Buffered147<double> potential{model.delta, model.gamma};
  const auto taper = Taper<double>::between(model.taper_start, model.cutoff);
  const int steps = static_cast<int>(2 * (end - model.taper_start));
  const double width = (end - model.taper_start) / steps;
  TailCorrection tail;
  for (int index = 0; index < model.kind_count * model.kind_count; ++index) {
    const auto pair = potential.pair(model.pairs[index].minimum, model.pairs[index].depth);
    const double weight = 2 * std::numbers::pi * width * counts[index / model.kind_count] *
                          counts[index % model.kind_count];
    for (int step = 0; step < steps; ++step) {
      const double r = model.taper_start + (step + 0.5) * width;
      const Radial<double> whole = potential(r, pair);
      const Radial<double> kept = r < model.cutoff ? taper(r, whole) : Radial<double>{};
      tail.energy += weight * r * r * (whole.energy - kept.energy);
      tail.virial += weight * r * r * r * (whole.slope - kept.slope) / 3;
    }
  }
  return tail;
}

std::uint32_t exclusions(const std::vector<double>& scales) {
  std::uint32_t bits = 0;
  for (std::size_t kind = 0; kind < scales.size(); ++kind)
    bits |= scales[kind] == 0 ? 1U << kind : 0;
  return bits;
}

template <class Real>
class VanDerWaalsTerm final : public ForceTerm {
 public:
  VanDerWaalsTerm(const DeviceState& state, const System& system, const VanDerWaals& model,
                  const Configuration& first, ShareLayout& layout)
      : lattice_(state.lattice),
        potential_{static_cast<Real>(model.delta), static_cast<Real>(model.gamma)},
        taper_(Taper<Real>::between(model.taper_start, model.cutoff)),
        tail_(tail_correction(model)),
        kind_count_(model.kind_count),
        parameters_(state.device,
                    mapped(model.pairs,
                           [this](const VanDerWaals::Pair& pair) {
                             return PairParameters<Real>{potential_.pair(pair.minimum, pair.depth)};
                           })),
        scales_(state.device,
                mapped(model.scaled.scales, [](double scale) { return static_cast<Real>(scale); })),
        reductions_(state.device, mapped(model.sites,
                                         [](const VanDerWaals::Site& site) {
                                           return Reduction{site.parent, site.reduction};
                                         })),
        places_(state.device, claim_shares(model, layout)),
        totals_(state.device, 1),
        list_(state, first,
              {.sites = {state.positions, reductions_.data(), state.lattice, system.bonds_wrap},
               .bonds = system.bonds,
               .kinds = mapped(model.sites, &VanDerWaals::Site::kind),
               .scaled = model.scaled,
               .ignored_scalings = exclusions(model.scaled.scales),
               .cutoff = model.cutoff,
               .buffer = list_buffer}) {}

  Program evaluate(const GradientShares& gradient, Detail detail) override {
    Program program = list_.update().then(list_.place());
    if (detail == Detail::gradient) return program.launch(pairs<false>(gradient));
    return program.launch(pairs<true>(gradient));
  }

  const Buffer<Totals>& totals() const override { return totals_; }

  std::vector<TermEnergy> breakdown() const override {
    const Totals sum = totals_.download().front();
    return {{Term::van_der_waals, sum.energy, std::llround(sum.interactions)}};
  }

  bool grow() override { return list_.grow(); }
  std::vector<Region> memory() const override { return list_.memory(); }
  void memory_restored() override { list_.memory_restored(); }

 private:
  static std::vector<SiteShares> claim_shares(const VanDerWaals& model, ShareLayout& layout) {
    std::vector<SiteShares> places;
    places.reserve(model.sites.size());
    for (int atom = 0; const VanDerWaals::Site& site : model.sites) {
      places.push_back({layout.claim(atom), site.parent == atom ? -1 : layout.claim(site.parent)});
      ++atom;
    }
    return places;
  }

  template <bool measures>
  VanDerWaalsPairs<Real, measures> pairs(const GradientShares& gradient) const {
    return {.list = list_.pairs(),
            .atoms = nullptr,
            .potential = potential_,
            .taper = taper_,
            .parameters = parameters_.data(),
            .kind_count = kind_count_,
            .scales = scales_.data(),
            .scale_count = static_cast<int>(scales_.size()),
            .atom_of_slot = list_.atom_of_slot(),
            .reductions = reductions_.data(),
            .places = places_.data(),
            .gradient = gradient,
            .tail = tail_,
            .lattice = lattice_,
            .totals = totals_.data()};
  }

  const Lattice* lattice_;
  Buffered147<Real> potential_;
  Taper<Real> taper_;
  TailCorrection tail_;
  int kind_count_;
  Buffer<PairParameters<Real>> parameters_;
  Buffer<Real> scales_;
  Buffer<Reduction> reductions_;
  Buffer<SiteShares> places_;
  Buffer<Totals> totals_;
  NeighborList<Real> list_;
};

}  // namespace

std::unique_ptr<ForceTerm> make_van_der_waals_term(const DeviceState& state, const System& system,
                                                   const Configuration& first, Precision precision,
                                                   ShareLayout& layout) {
  if (!system.van_der_waals) return nullptr;
  const VanDerWaals& model = *system.van_der_waals;
  if (precision == Precision::mixed) {
    return std::make_unique<VanDerWaalsTerm<float>>(state, system, model, first, layout);
  }
  return std::make_unique<VanDerWaalsTerm<double>>(state, system, model, first, layout);
}

}  // namespace polmd
