#include "tasks/lbfgs.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>
#include <vector>

#include "physics/units.hpp"

namespace polmd {
namespace {

constexpr std::size_t history_length = 20;
/// The curvature assumed while none is known: that of a stiff bond, in kcal/mol/Å².
constexpr double first_curvature = 1000;

}  // namespace

Lbfgs::Lbfgs(Surface surface, SurfacePoint start)
    : surface_(std::move(surface)), point_(std::move(start)) {}

/// −H g, by the two-loop recursion.
AtomVectors Lbfgs::direction() const {
  AtomVectors result = add_scaled(AtomVectors(point_.gradient.size()), -1, point_.gradient);
  std::vector<double> weights;
  for (const auto& [s, y, curvature] : history_) {
    weights.push_back(dot(s, result) / curvature);
    result = add_scaled(std::move(result), -weights.back(), y);
  }
  const double scale = history_.empty() ? 1 / first_curvature
                                        : history_[0].curvature / dot(history_[0].y, history_[0].y);
  for (Vec3d& vector : result) vector = scale * vector;
  for (std::size_t i = history_.size(); i-- > 0;) {
    const auto& [s, y, curvature] = history_[i];
    const double weight = weights[i] - dot(y, result) / curvature;
    result = add_scaled(std::move(result), weight, s);
  }
  return result;
}

std::optional<Move> Lbfgs::advance() {
  std::optional<SurfacePoint> next = search_line(surface_, point_, direction());
  // A step below the rounding of the coordinates is none.
  if (!next || next->positions == point_.positions) {
    if (history_.empty()) return std::nullopt;
    history_.clear();
    return advance();
  }

  AtomVectors s = add_scaled(next->positions, -1, point_.positions);
  AtomVectors y = add_scaled(next->gradient, -1, point_.gradient);
  const double cosine = -dot(s, point_.gradient) / (norm(s) * norm(point_.gradient));
  const Move move{.energy_drop = point_.energy - next->energy,
                  .distance = rms(s),
                  .angle = units::degrees * std::acos(std::clamp(cosine, -1.0, 1.0))};
  // Only positive curvature keeps H positive definite.
  if (const double curvature = dot(s, y); curvature > 0) {
    history_.push_front({std::move(s), std::move(y), curvature});
    if (history_.size() > history_length) history_.pop_back();
  }
  point_ = std::move(*next);
  return move;
}

}  // namespace polmd
