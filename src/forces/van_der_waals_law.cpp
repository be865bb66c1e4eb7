#include "forces/van_der_waals_law.hpp"

#include <algorithm>

#include "forces/tail_correction.hpp"

namespace polmd {

bool reduces_sites(const VanDerWaals& model) {
  return std::ranges::any_of(model.sites,
                             [](const VanDerWaals::Site& site) { return site.reduction != 1; });
}

bool has_soft_core(const VanDerWaals& model) {
  return std::ranges::any_of(model.pairs,
                             [](const VanDerWaals::Pair& pair) { return pair.coupling != 1; });
}

RadialRequest list_request(const VanDerWaals& model) {
  using Site = VanDerWaals::Site;
  std::vector<Reduction> reductions;
  if (reduces_sites(model)) {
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
  const std::vector<double> counts =
      count_pairs(mapped(model.sites, &VanDerWaals::Site::kind), model.kind_count);

  TailCorrection tail;
  visit_potential<double>(model, [&](const auto& potential) {
    tail = tail_correction(model.taper_start, model.cutoff, [&](double r) {
      Radial<double> sum{};
      for (std::size_t index = 0; const VanDerWaals::Pair& pair : model.pairs) {
        sum = sum + (counts[index++] * pair.coupling) *
                        potential(r, 1 / r, potential.well(pair.minimum, pair.depth, 1));
      }
      return sum;
    });
  });
  return tail;
}

}  // namespace polmd
