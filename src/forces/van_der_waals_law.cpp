#include "forces/van_der_waals_law.hpp"

#include "forces/tail_correction.hpp"

namespace polmd {

RadialRequest list_request(const VanDerWaals& model) {
  using Site = VanDerWaals::Site;
  std::vector<Reduction> reductions;
  if (std::ranges::any_of(model.sites, [](const Site& site) { return site.reduction != 1; })) {
    reductions = mapped(model.sites,
                        [](const Site& site) { return Reduction{site.parent, site.reduction}; });
  }
  return {.reductions = std::move(reductions),
          .kinds = mapped(model.sites, &Site::kind),
          .scaled = model.scaled,
          .ignored_scalings = exclusions(model.scaled.scales),
          .cutoff = model.cutoff};
}

/// A softened pair counts with its plain potential, in proportion to its coupling.
TailCorrection tail_correction(const VanDerWaals& model) {
  if (!model.correction) return {};
  std::vector<double> counts(model.kind_count);
  for (const VanDerWaals::Site& site : model.sites) ++counts[site.kind];

  TailCorrection tail;
  visit_potential<double>(model, [&](const auto& potential) {
    tail = tail_correction(model.taper_start, model.cutoff, [&](double r) {
      Radial<double> sum{};
      for (std::size_t index = 0; const VanDerWaals::Pair& pair : model.pairs) {
        const double weight =
            pair.coupling * counts[index / counts.size()] * counts[index % counts.size()];
        const Radial<double> one = potential(r, 1 / r, potential.well(pair.minimum, pair.depth, 1));
        sum = {sum.energy + weight * one.energy, sum.slope + weight * one.slope};
        ++index;
      }
      return sum;
    });
  });
  return tail;
}

}  // namespace polmd
