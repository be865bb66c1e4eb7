#pragma once

#include <vector>

#include "ops/snap_couplings.hpp"

namespace polmd {

/// The host's form of `Couplings`.
struct CouplingTable {
  std::vector<CouplingTask> tasks;
  std::vector<CouplingRun> runs;
  std::vector<CouplingTerm<double>> terms;
};

/// Yields the first half of each matrix of the adjoint. Its weights are components.
CouplingTable couplings_to_adjoint(int top);

/// Yields the components of the bispectrum. Its weights are entries of the density.
CouplingTable couplings_to_bispectrum(int top);

}  // namespace polmd
