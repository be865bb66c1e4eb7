#pragma once

#include <cmath>

#include "ops/gradient_shares.hpp"
#include "ops/status.hpp"

namespace polmd {

/// The whole gradient, for the host.
struct SumGradient {
  static constexpr const char* stage = "totals";
  static constexpr int team_size = GradientShares::team_size;
  int count;
  GradientShares bonded, nonbonded;
  Vec3d* gradient;
  Status* status;

  template <class Team>
  POLMD_INLINE void operator()(int atom, const Team& team) const {
    const Vec3d sum = bonded.sum(atom, team) + nonbonded.sum(atom, team);
    if (team.lane != 0) return;
    if (!std::isfinite(dot(sum, sum))) status->raise(Fault::not_finite, atom);
    gradient[atom] = sum;
  }
};

}  // namespace polmd
