#pragma once

#include <memory>
#include <vector>

#include "forces/force_field.hpp"

namespace polmd {

/// Permanent multipoles and the dipoles that they induce.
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
std::vector<std::unique_ptr<ElectrostaticTerm>> make_electrostatic_terms(
    const DeviceState& state, const System& system, const Configuration& first,
    const ForceSettings& settings, ShareLayout& layout);

}  // namespace polmd
