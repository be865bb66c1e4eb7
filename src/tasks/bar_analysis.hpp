// The second stage of `bar`: free energy, enthalpy and entropy from state 0 to state 1.
#pragma once

#include <array>

#include "io/bar_file.hpp"
#include "statistics/estimate.hpp"

namespace polmd {

/// In kcal/mol. Every error allows for the correlation of the frames.
struct BarAnalysis {
  Estimate forward, backward;  ///< exponential averages over A and over B
  Estimate bar;
  Estimate bootstrap;  ///< the mean and the scatter of BAR over resampled blocks of frames
  double overlap = 0;
  std::array<double, 2> inefficiencies{};  ///< of A and B, for BAR

  std::array<Estimate, 2> mean_energies;  ///< of each trajectory in its own state
  Estimate volume_work;                   ///< PΔV at 1 atm
  Estimate direct_enthalpy;               ///< from these three
  Estimate bar_enthalpy;
  double entropy = 0;  ///< kcal/mol/K
};

/// Throws an `InputError` if the temperatures differ. The same frames give the same result.
BarAnalysis analyze_bar(const BarFile& file);

}  // namespace polmd
