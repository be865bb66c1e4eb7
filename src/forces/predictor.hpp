#pragma once

#include <cstdint>
#include <vector>

#include "model/nonbonded.hpp"

namespace polmd {

/// What one evaluation has to do with the one before, which decides the dipole solver's guess.
enum class Succession : std::uint8_t {
  unrelated,   ///< every solve starts afresh
  time_steps,  ///< evenly spaced points of a trajectory, which a predictor can extrapolate
  long_steps,  ///< the same, but further apart than a predictor can follow a bond's vibration
};

/// Dynamics predicts even if the key file does not ask: the solve still runs to its tolerance.
Predictor choose_predictor(const Polarization& model, Succession succession);

/// How many earlier solutions a predictor uses once it has them.
int history_depth(Predictor predictor);

/// The weights c₁ … cₙ of the latest n solutions, newest first, in the guess at the next.
std::vector<double> predictor_weights(Predictor predictor, int known);

}  // namespace polmd
