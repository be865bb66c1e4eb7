#pragma once

#include <map>
#include <memory>
#include <vector>

#include "forces/force_field.hpp"

namespace polmd {

struct Evaluation {
  double energy = 0;              ///< kcal/mol
  std::vector<Vec3d> gradient;    ///< kcal/mol/Å
  Symmetric<double> virial{};     ///< ∂E/∂strain, kcal/mol
  std::vector<TermEnergy> terms;  ///< with `Detail::breakdown`
};

/// Evaluates a system at configurations that the host supplies.
class Evaluator {
 public:
  Evaluator(Device& device, const System& system, const Configuration& first, Precision precision);

  /// The lattice need not be in the standard orientation. Throws `NumericalFault`, after which the
  /// evaluator is still usable.
  Evaluation evaluate(const std::vector<Vec3d>& positions, const Lattice& lattice,
                      Detail detail = Detail::totals);

  const ForceField& force_field() const { return force_field_; }

 private:
  Program program(Detail detail);

  Device& device_;
  ForceField force_field_;
  Buffer<Vec3d> gradient_;
  std::map<Detail, std::unique_ptr<Executable>> executables_;
};

}  // namespace polmd
