#pragma once

#include <cmath>

#include "ops/gradient_shares.hpp"
#include "ops/status.hpp"

namespace polmd {

/// The whole gradient, for the host.
struct SumGradient {
  static constexpr const char* stage = "totals";
  int count;
  GradientShares bonded, nonbonded;
  Vec3d* gradient;
  Status* status;

  POLMD_INLINE void operator()(int atom) const {
    const Vec3d sum = bonded.sum(atom) + nonbonded.sum(atom);
    if (!std::isfinite(dot(sum, sum))) status->raise(Fault::not_finite, atom);
    gradient[atom] = sum;
  }
};

}  // namespace polmd
