#include "model/mesh_refinement.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "io/limits.hpp"
#include "model/ewald.hpp"

namespace polmd {
namespace {

/// At order 5, the error of the mesh's forces then grows by about a quarter.
constexpr double coarsest_spacing = 1.05;

template <class AnySystem, class Visit>
void for_each_ewald_sum(AnySystem& system, const Visit& visit) {
  const auto visit_term = [&](auto& term) {
    if (term && term->ewald) visit(*term->ewald);
  };
  visit_term(system.dispersion);
  visit_term(system.charges);
  visit_term(system.electrostatics);
  if (system.electrostatics) visit_term(system.electrostatics->polarization);
}

}  // namespace

Vec3d mesh_refinement(const Cell& original, const Cell& later) {
  Vec3d refinement{1, 1, 1};
  for (int axis = 0; axis < 3; ++axis) {
    if (later.lengths[axis] <= coarsest_spacing * original.lengths[axis]) continue;
    refinement[axis] = later.lengths[axis] / original.lengths[axis];
  }
  return refinement;
}

bool outgrows_mesh(const Cell& original, const Vec3d& refinement, const Cell& later) {
  return std::ranges::any_of(std::array{0, 1, 2}, [&](int axis) {
    return later.lengths[axis] > coarsest_spacing * refinement[axis] * original.lengths[axis];
  });
}

bool has_mesh(const System& system) {
  bool found = false;
  for_each_ewald_sum(system, [&](const EwaldSum& /*sum*/) { found = true; });
  return found;
}

std::array<int, 3> refine_meshes(System& system, const Vec3d& refinement) {
  std::array<int, 3> most{};
  for_each_ewald_sum(system, [&](EwaldSum& sum) {
    for (int axis = 0; axis < 3; ++axis) {
      const double least = std::ceil(refinement[axis] * sum.grid.at(axis));
      if (least > limits::grid_points) {
        throw std::runtime_error(fmt::format(
            "the cell has grown until its Ewald grid would need over {} points along an edge; if "
            "the system is meant to evaporate, run it without EWALD",
            limits::grid_points));
      }
      sum.grid.at(axis) = fast_grid_size(static_cast<int>(least));
      most.at(axis) = std::max(most.at(axis), sum.grid.at(axis));
    }
  });
  return most;
}

}  // namespace polmd
