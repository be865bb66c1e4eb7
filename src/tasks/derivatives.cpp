#include "tasks/derivatives.hpp"

#include <cstddef>

namespace polmd {
namespace {

template <class Energy>
double central_difference(const Energy& energy_at, double step) {
  const double ahead = energy_at(step);
  return (ahead - energy_at(-step)) / (2 * step);
}

double deformed_energy(Evaluator& evaluator, Configuration configuration, const Mat3d& deformation,
                       const Vec3d& fixed_point) {
  for (Vec3d& position : configuration.positions) {
    position = fixed_point + (position - fixed_point) * deformation;
  }
  Lattice lattice = configuration.cell.lattice();
  if (lattice.periodic()) lattice = Lattice::from_vectors(lattice.vectors * deformation);
  return evaluator.evaluate(configuration.positions, lattice).energy;
}

}  // namespace

std::vector<Vec3d> FiniteDifferences::gradient(const Configuration& configuration, double step) {
  const Lattice lattice = configuration.cell.lattice();
  std::vector<Vec3d> gradient(configuration.positions.size());
  for (std::size_t atom = 0; atom < gradient.size(); ++atom) {
    for (int axis = 0; axis < 3; ++axis) {
      const auto energy_at = [&](double shift) {
        std::vector<Vec3d> positions = configuration.positions;
        positions[atom][axis] += shift;
        return evaluator_.evaluate(positions, lattice).energy;
      };
      gradient[atom][axis] = central_difference(energy_at, step);
    }
  }
  return gradient;
}

Mat3d FiniteDifferences::virial(const Configuration& configuration) {
  constexpr double step = 1e-6;
  Mat3d virial{};
  for (int row = 0; row < 3; ++row) {
    for (int column = 0; column < 3; ++column) {
      const auto energy_at = [&](double strain) {
        Mat3d deformation = diagonal(1.0).rows();
        deformation[row][column] += strain;
        return deformed_energy(evaluator_, configuration, deformation, fixed_point_);
      };
      virial[row][column] = central_difference(energy_at, step);
    }
  }
  return virial;
}

}  // namespace polmd
