// The free energies of a chain of states, from samples of each. All energies are in units of kT.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "statistics/correlation.hpp"

namespace polmd {

/// The samples of one of K states, in the order of time. Entry n K + k is the reduced potential
/// U/kT of sample n in state k. It is finite in the sample's own state, and may be +∞ in others.
using Window = std::vector<double>;

/// Below this overlap between neighbours, neither an estimate nor its error can be trusted.
/// J. Comput. Aided Mol. Des. 29, 397 (2015).
inline constexpr double least_good_overlap = 0.03;

/// Every error allows for the correlation of the samples.
struct FreeEnergies {
  /// From one state to the next.
  struct Step {
    Estimate bar;
    double overlap = 0;  ///< of these two states alone; at most ½
  };
  struct State {
    Estimate mbar;  ///< relative to the first state
    std::size_t samples = 0;
    double inefficiency = 1;  ///< how many of its samples are worth one independent sample
  };
  /// The total by MBAR from the first and from the last part of every window.
  struct Part {
    double fraction = 0;
    Estimate forward, backward;
  };

  Estimate mbar, bar;  ///< from the first state to the last
  std::vector<Step> steps;
  std::vector<State> states;
  /// Row i, column j: the chance that a sample of state i is taken for one of state j.
  std::vector<std::vector<double>> overlap;
  std::vector<Part> convergence;  ///< by tenths, without parts of fewer than two samples
};

/// Throws `std::invalid_argument` unless there are two windows or more, each with a sample or more
/// that are as `Window` and `Sampling` describe them.
FreeEnergies estimate_free_energies(std::span<const Window> windows,
                                    Sampling sampling = Sampling::separate);

}  // namespace polmd
