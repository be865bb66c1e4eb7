// Derivatives of the energy by central differences, to test the analytical ones.
#pragma once

#include <vector>

#include "forces/evaluator.hpp"

namespace polmd {

/// Always in double precision, since differences of single-precision energies are mostly noise.
class FiniteDifferences {
 public:
  FiniteDifferences(Device& device, const System& system, const Configuration& first)
      : evaluator_(device, system, first, Precision::full),
        fixed_point_(system.restraints.fixed_point()) {}

  /// Takes six evaluations an atom. `step` is in Å.
  std::vector<Vec3d> gradient(const Configuration& configuration, double step);

  /// ∂E/∂ε for the strain r → r (1 + ε) of atoms and cell alike, in kcal/mol.
  Mat3d virial(const Configuration& configuration);

 private:
  Evaluator evaluator_;
  Vec3d fixed_point_;  ///< of the strain
};

}  // namespace polmd
