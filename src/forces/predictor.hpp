#pragma once

#include <vector>

#include "model/nonbonded.hpp"

namespace polmd {

/// How many earlier solutions a predictor uses once it has them.
int history_depth(Predictor predictor);

/// The weights c₁ … cₙ of the latest n solutions, newest first, in the guess at the next.
std::vector<double> predictor_weights(Predictor predictor, int known);

}  // namespace polmd
