#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "forces/force_field.hpp"
#include "tasks/lbfgs.hpp"

namespace polmd {

struct MinimizeSettings {
  double rms_gradient = 0;  ///< the goal, kcal/mol/Å
  std::int64_t iteration_limit = 0;
  Precision precision = Precision::mixed;  ///< at first
};

/// A minimization goes through these in order, and skips those that it does not need.
enum class Stage : std::uint8_t {
  overlaps,  ///< without electrostatics, which collapse or diverge inside a van der Waals wall
  mixed,     ///< until rounding limits progress
  full,
};

struct Iteration {
  Stage stage = Stage::full;
  std::int64_t number = 0;
  std::int64_t evaluations = 0;   ///< so far
  double energy = 0;              ///< kcal/mol
  double rms_gradient = 0;        ///< kcal/mol/Å
  std::optional<Move> move = {};  ///< empty at the start of a stage
};

enum class Termination : std::uint8_t { converged, iteration_limit, no_progress };

struct Minimization {
  Termination ending;
  Iteration last;  ///< with all terms
};

/// Moves the atoms of `configuration` downhill, and calls `observe` after each move and at the
/// start of each stage. A trial step at which the forces fail is rejected; `NumericalFault` is
/// thrown only if they fail where there is no overlap left to blame.
Minimization minimize(Device& device, const System& system, Configuration& configuration,
                      const MinimizeSettings& settings,
                      const std::function<void(const Iteration&)>& observe);

}  // namespace polmd
