#pragma once

#include <vector>

#include "forces/force_term.hpp"
#include "ops/massless_sites.hpp"

namespace polmd {

/// What surrounds the evaluation of a level's terms if a system has massless sites.
class MasslessSites {
 public:
  MasslessSites(Device& device, const std::vector<MasslessSite>& sites, ShareLayout& layout)
      : sites_(device, sites), places_(device, claim_shares(sites, layout)) {}

  /// Levels that run side by side each place the sites, and write the same bits.
  Program around(const Program& terms, Vec3d* positions, const GradientShares& gradient) const {
    const auto count = static_cast<int>(sites_.size());
    if (count == 0) return terms;
    return Program()
        .launch(PlaceMasslessSites{count, sites_.data(), positions})
        .then(terms)
        .launch(PassOnGradient{count, sites_.data(), places_.data(), gradient});
  }

 private:
  static std::vector<Vec3i> claim_shares(const std::vector<MasslessSite>& sites,
                                         ShareLayout& layout) {
    std::vector<Vec3i> places;
    places.reserve(sites.size());
    for (const auto& [site, atoms, reach] : sites) {
      places.push_back({layout.claim(atoms.x), layout.claim(atoms.y), layout.claim(atoms.z)});
    }
    return places;
  }

  Buffer<MasslessSite> sites_;
  Buffer<Vec3i> places_;
};

}  // namespace polmd
