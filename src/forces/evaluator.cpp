#include "forces/evaluator.hpp"

#include <algorithm>
#include <cmath>

#include "ops/gradient_sum.hpp"

namespace polmd {

Evaluator::Evaluator(Device& device, const System& system, const Configuration& first,
                     Precision precision)
    : device_(device),
      force_field_(device, system, first, {.precision = precision}),
      gradient_(device, first.positions.size()) {}

Program Evaluator::program(Detail detail) {
  return force_field_.evaluate_all(detail).launch(SumGradient{
      static_cast<int>(gradient_.size()), force_field_.gradient(Level::bonded),
      force_field_.gradient(Level::nonbonded), gradient_.data(), force_field_.status().data()});
}

Evaluation Evaluator::evaluate(const std::vector<Vec3d>& positions, const Lattice& lattice,
                               Detail detail) {
  force_field_.positions().upload(positions);
  force_field_.lattice().upload(lattice);
  for (;;) {
    std::unique_ptr<Executable>& executable = executables_[detail];
    if (!executable) executable = device_.compile(program(detail));
    executable->run();
    if (!force_field_.recover()) break;
    executables_.clear();
  }

  Evaluation result;
  result.gradient = gradient_.download();
  if (detail == Detail::gradient) return result;
  const Totals totals = force_field_.download_totals();
  result.energy = totals.energy;
  result.virial = totals.virial;
  if (!std::isfinite(result.energy))
    throw NumericalFault(Fault::not_finite, "the energy is out of range");
  if (detail == Detail::breakdown) result.terms = force_field_.breakdown();
  return result;
}

}  // namespace polmd
