#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "forces/force_term.hpp"
#include "forces/predictor.hpp"
#include "physics/multipole.hpp"

namespace polmd {

/// The solves so far and the iterations that they took.
struct SolverEffort {
  std::int64_t solves = 0;
  std::int64_t iterations = 0;
};

/// Permanent multipoles, the dipoles that they induce, and the terms that share their pairs.
class ElectrostaticTerm : public ForceTerm {
 public:
  virtual std::vector<Multipole<double>> multipoles() const = 0;
  virtual std::vector<Vec3d> induced_dipoles() const = 0;
  virtual SolverEffort solver_effort() const = 0;
  /// The flag behind `ForceField::aside`; null without a solver.
  virtual std::int64_t* aside_flag() const = 0;
};

/// None for a system without multipoles, and two if inactive atoms call for that. The first has any
/// induced dipoles.
std::vector<std::unique_ptr<ElectrostaticTerm>> make_electrostatic_terms(const TermSetup& setup,
                                                                         Succession succession);

}  // namespace polmd
