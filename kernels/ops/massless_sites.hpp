// The sites of four-site waters, which follow their atoms and hand their gradient on to them.
#pragma once

#include "ops/gradient_shares.hpp"
#include "physics/massless_site.hpp"

namespace polmd {

struct PlaceMasslessSites {
  static constexpr const char* stage = "massless sites";
  int count;
  const MasslessSite* sites;
  Vec3d* positions;

  POLMD_INLINE void operator()(int item) const {
    positions[sites[item].site] = sites[item].position(positions);
  }
};

/// Leaves each site with no gradient. The virial stays right, since the site is linear in its
/// atoms.
struct PassOnGradient {
  static constexpr const char* stage = "massless sites";
  int count;
  const MasslessSite* sites;
  const Vec3i* places;  ///< of the shares that its atoms have for each site
  GradientShares gradient;

  POLMD_INLINE void operator()(int item) const {
    const MasslessSite site = sites[item];
    Vec3d sum{};
    for (int share = gradient.first[site.site]; share < gradient.first[site.site + 1]; ++share) {
      sum += gradient.shares[share];
      gradient.shares[share] = {};
    }
    POLMD_UNROLL
    for (int corner = 0; corner < 3; ++corner) {
      gradient.at(site.atoms[corner], places[item][corner]) = site.weights()[corner] * sum;
    }
  }
};

}  // namespace polmd
