// Made-up systems, and the checks that any energy must pass on them.
#pragma once

#include <optional>
#include <random>
#include <string>
#include <vector>

#include "forces/evaluator.hpp"

namespace polmd::test {

/// A structure with its force field.
struct Specimen {
  struct Atom {
    int type;
    Vec3d position;
    std::vector<int> bonds = {};  ///< atoms count from 0
  };

  std::vector<Atom> atoms;
  std::string parameters;
  std::string key = {};
  Cell cell = {};

  Specimen with(const std::string& key_lines) const;
  Specimen in(const Cell& new_cell) const;
  /// Two cells side by side along each axis. No bond may pass through the wall.
  Specimen doubled() const;
  /// The new atom i is the old atom order[i].
  Specimen reordered(const std::vector<int>& order) const;

  std::string xyz() const;
};

Cell cube(double edge, CellShape shape = CellShape::parallelepiped);
Cell triclinic(double edge);

/// ATOM records for the types 1 … count, all carbon and each its own class.
std::string plain_atom_types(int count);

/// A specimen loaded on a device.
class Trial {
 public:
  Trial(Device& device, const Specimen& specimen, Precision precision = Precision::full);

  /// At the present `positions` and `lattice`, term by term.
  Evaluation evaluate() { return evaluator_->evaluate(positions, lattice, Detail::breakdown); }
  Evaluator& evaluator() { return *evaluator_; }

  /// Maps atoms and cell alike, r → r M.
  void deform(const Mat3d& map);

  std::vector<Vec3d> positions;
  Lattice lattice;

 private:
  System system_;
  std::optional<Evaluator> evaluator_;
};

Evaluation evaluate(Device& device, const Specimen& specimen);

/// The term must be in the breakdown.
TermEnergy part(const Evaluation& evaluation, Term term);

/// Each component lies in [−1, 1].
Vec3d random_vector(std::mt19937& random);
Mat3d scaling(double factor);

/// The largest distance between corresponding vectors.
double distance(const std::vector<Vec3d>& a, const std::vector<Vec3d>& b);

/// Compares energy, gradient and virial.
void check_same(const Evaluation& actual, const Evaluation& expected, double tolerance);

/// Compares the gradient and the virial with differences of the energy, along random
/// displacements of all atoms and along random strains.
void check_gradient(Trial& trial);
void check_derivatives(Device& device, const Specimen& specimen);

}  // namespace polmd::test
