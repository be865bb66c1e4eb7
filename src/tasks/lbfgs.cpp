#include "tasks/lbfgs.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "physics/units.hpp"

namespace polmd {

Lbfgs::Lbfgs(Device& device, Surface surface, SurfacePoint start)
    : surface_(std::move(surface)),
      point_(std::move(start)),
      inverse_hessian_(device, static_cast<int>(point_.positions.size())) {}

std::optional<Move> Lbfgs::advance() {
  const AtomVectors downhill = add_scaled(AtomVectors(point_.gradient.size()), -1, point_.gradient);
  std::optional<SurfacePoint> next =
      search_line(surface_, point_, inverse_hessian_.times(downhill));
  // A step below the rounding of the coordinates is none.
  if (!next || next->positions == point_.positions) {
    return inverse_hessian_.forget() ? advance() : std::nullopt;
  }

  const AtomVectors s = add_scaled(next->positions, -1, point_.positions);
  const double cosine = -dot(s, point_.gradient) / (norm(s) * norm(point_.gradient));
  const Move move{.energy_drop = point_.energy - next->energy,
                  .distance = rms(s),
                  .angle = units::degrees * std::acos(std::clamp(cosine, -1.0, 1.0))};
  inverse_hessian_.learn(s, add_scaled(next->gradient, -1, point_.gradient));
  point_ = std::move(*next);
  return move;
}

}  // namespace polmd
