#include "tasks/line_search.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace polmd {
namespace {

constexpr double least_decrease = 1e-4;  // of what the first slope promises
constexpr double greatest_slope = 0.9;   // of the first slope
constexpr double growth = 4;             // of the step, until a minimum is bracketed
constexpr int most_trials = 20;
/// No hill of a force field is narrower than this, in Å. Over a shorter move, the slopes at its
/// ends give the change in energy, free of rounding, solver noise and the jumps at cutoffs.
constexpr double smooth_length = 0.05;

struct Probe {
  double step = 0;   ///< in lengths of the direction
  double slope = 0;  ///< dE/dstep; 0 if the energy could not be computed
};

/// Where the secant of the slopes is zero, but well inside the bracket.
double step_between(const Probe& near, const Probe& far) {
  const double share = far.slope > 0 ? near.slope / (near.slope - far.slope) : 0.5;
  return std::lerp(near.step, far.step, std::clamp(share, 0.1, 0.9));
}

}  // namespace

std::optional<SurfacePoint> search_line(const Surface& surface, const SurfacePoint& start,
                                        const AtomVectors& direction) {
  const double first_slope = dot(start.gradient, direction);
  if (!(first_slope < 0)) return std::nullopt;
  const double reach = longest(direction);
  const double step_limit = longest_step / reach;
  const auto energy_change = [&](const SurfacePoint& point, const Probe& probe) {
    return probe.step * reach < smooth_length ? probe.step * (first_slope + probe.slope) / 2
                                              : point.energy - start.energy;
  };

  Probe near{0, first_slope};  // the energy still falls here
  std::optional<Probe> far;    // and no longer here
  std::optional<SurfacePoint> near_point;
  double step = std::min(1.0, step_limit);
  for (int trial = 0; trial < most_trials; ++trial) {
    std::optional<SurfacePoint> point = surface(add_scaled(start.positions, step, direction));
    const Probe probe{step, point ? dot(point->gradient, direction) : 0};
    const bool low = point && energy_change(*point, probe) <= least_decrease * step * first_slope;
    const bool falling = low && probe.slope < 0;
    const bool flat = low && std::abs(probe.slope) <= -greatest_slope * first_slope;
    if (flat || (falling && step == step_limit)) return point;

    if (falling) {
      near = probe;
      near_point = std::move(point);
    } else {
      far = probe;
    }
    step = far ? step_between(near, *far) : std::min(growth * step, step_limit);
  }
  return near_point;
}

}  // namespace polmd
