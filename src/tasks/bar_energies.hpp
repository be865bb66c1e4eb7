// The first stage of `bar`: the frames of two trajectories, evaluated in both their states.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <vector>

#include "forces/evaluator.hpp"
#include "io/bar_file.hpp"
#include "model/input.hpp"

namespace polmd {

/// State 0 and state 1, each with the trajectory that sampled it as its coordinates.
using StatePair = std::array<Input, 2>;

/// Loads both states so that they differ in nothing but what their files say. Defaults that follow
/// the cell, such as the Ewald grid, are in both those of the first frame of A. Targets that a
/// restraint leaves out, and ACTIVE-SPHERE, refer to BASE.xyz, from which the run started.
StatePair load_states(const InputFiles& first, const InputFiles& second);

class CrossEvaluator {
 public:
  struct Observer {
    std::function<void()> frame_done;
    /// Just before a `NumericalFault` is thrown.
    std::function<void(const Configuration&)> frame_failed;
  };

  /// The states must outlive this object.
  CrossEvaluator(Device& device, Precision precision, const StatePair& states);

  /// All frames of the trajectory of state `own`, which another thread reads meanwhile. Their
  /// energies in that state are taken from `log`, if it is given.
  std::vector<BarFrame> evaluate(int own, const std::optional<Source>& log,
                                 const Observer& observer);

 private:
  const StatePair& states_;
  std::array<Evaluator, 2> evaluators_;
};

}  // namespace polmd
