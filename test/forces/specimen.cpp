#include "forces/specimen.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "model/input.hpp"
#include "support/catch.hpp"

namespace polmd::test {
namespace {

constexpr int directions = 2;

/// Compares a slope with the five-point difference of the energy as `move` changes the trial.
void check_slope(Trial& trial, double slope, double step, const std::function<void(double)>& move) {
  const std::vector<Vec3d> positions = trial.positions;
  const Lattice lattice = trial.lattice;
  const auto energy_at = [&](double offset) {
    move(offset);
    const double energy = trial.evaluator().evaluate(trial.positions, trial.lattice).energy;
    trial.positions = positions;
    trial.lattice = lattice;
    return energy;
  };
  const double near = energy_at(step) - energy_at(-step);
  const double far = energy_at(2 * step) - energy_at(-2 * step);
  CHECK(std::abs(slope) > 1e-3);
  CHECK_THAT(slope, WithinAbs((8 * near - far) / (12 * step), 1e-6 * (1 + std::abs(slope))));
}

void check_virial(Trial& trial) {
  const Symmetric<double> virial = trial.evaluate().virial;
  std::mt19937 random(2);
  for (int direction = 0; direction < directions; ++direction) {
    const Symmetric<double> strain =
        symmetric_part(Mat3d{random_vector(random), random_vector(random), random_vector(random)});
    INFO("strain " << direction);
    check_slope(trial, dot(virial, strain), 5e-5,
                [&](double offset) { trial.deform((diagonal(1.0) + offset * strain).rows()); });
  }
}

}  // namespace

Specimen Specimen::with(const std::string& key_lines) const {
  Specimen changed = *this;
  changed.key += key_lines + '\n';
  return changed;
}

Specimen Specimen::in(const Cell& new_cell) const {
  Specimen changed = with(new_cell.shape == CellShape::octahedron ? "octahedron" : "");
  changed.cell = new_cell;
  return changed;
}

Specimen Specimen::doubled() const {
  Specimen large = *this;
  large.cell.lengths = 2.0 * cell.lengths;
  for (int copy = 1; copy < 8; ++copy) {
    const Vec3d shift =
        convert<double>(Vec3i{copy % 2, copy / 2 % 2, copy / 4}) * cell.lattice().vectors;
    for (Atom atom : atoms) {
      atom.position += shift;
      for (int& partner : atom.bonds) partner += copy * static_cast<int>(atoms.size());
      large.atoms.push_back(atom);
    }
  }
  return large;
}

Specimen Specimen::reordered(const std::vector<int>& order) const {
  Specimen changed = *this;
  for (std::size_t i = 0; i < order.size(); ++i) {
    changed.atoms[i] = atoms[order[i]];
    for (int& partner : changed.atoms[i].bonds) {
      partner = static_cast<int>(std::ranges::find(order, partner) - order.begin());
    }
  }
  return changed;
}

std::string Specimen::xyz() const {
  const auto text = [](const Vec3d& v) { return fmt::format(" {} {} {}", v.x, v.y, v.z); };
  std::string lines = fmt::format("{}\n", atoms.size());
  if (cell.periodic()) lines += text(cell.lengths) + text(cell.angles) + '\n';
  int label = 0;
  for (const Atom& atom : atoms) {
    lines += fmt::format("{} X{} {}", ++label, text(atom.position), atom.type);
    for (const int partner : atom.bonds) lines += fmt::format(" {}", partner + 1);
    lines += '\n';
  }
  return lines;
}

Cell cube(double edge, CellShape shape) {
  return {shape, {edge, edge, edge}, {90, 90, 90}};
}

Cell triclinic(double edge) {
  return {CellShape::parallelepiped, edge * Vec3d{1, 1.08, 1.15}, {80, 105, 72}};
}

std::string plain_atom_types(int count) {
  std::string records;
  for (int type = 1; type <= count; ++type) {
    records += fmt::format("atom {0} {0} C \"made up\" 6 12.011 0\n", type);
  }
  return records;
}

Trial::Trial(Device& device, const Specimen& specimen, Precision precision) {
  Input input = load_text(specimen.xyz(), specimen.key, specimen.parameters);
  positions = input.configuration.positions;
  lattice = input.configuration.cell.lattice();
  system_ = std::move(input.system);
  evaluator_.emplace(device, system_, input.configuration, precision);
}

void Trial::deform(const Mat3d& map) {
  const Vec3d fixed = system_.restraints.fixed_point();
  for (Vec3d& position : positions) position = fixed + (position - fixed) * map;
  if (lattice.periodic()) lattice = Lattice::from_vectors(lattice.vectors * map);
}

Evaluation evaluate(Device& device, const Specimen& specimen) {
  return Trial(device, specimen).evaluate();
}

TermEnergy part(const Evaluation& evaluation, Term term) {
  const auto found = std::ranges::find(evaluation.terms, term, &TermEnergy::term);
  REQUIRE(found != evaluation.terms.end());
  return *found;
}

Vec3d random_vector(std::mt19937& random) {
  const auto component = [&] { return 2.0 * random() / std::mt19937::max() - 1; };
  return {component(), component(), component()};
}

Mat3d scaling(double factor) {
  return diagonal(factor).rows();
}

double distance(const std::vector<Vec3d>& a, const std::vector<Vec3d>& b) {
  REQUIRE(a.size() == b.size());
  double largest = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    const double apart = norm(a[i] - b[i]);
    if (std::isnan(apart)) return apart;
    largest = std::max(largest, apart);
  }
  return largest;
}

void check_same(const Evaluation& actual, const Evaluation& expected, double tolerance) {
  CHECK_THAT(actual.energy, WithinAbs(expected.energy, tolerance));
  CHECK(distance(actual.gradient, expected.gradient) <= tolerance);
  const Symmetric<double> excess = actual.virial + -1.0 * expected.virial;
  // A virial is a gradient times a length of several Å.
  CHECK(std::sqrt(dot(excess, excess)) <= 10 * tolerance);
}

void check_gradient(Trial& trial) {
  const std::vector<Vec3d> gradient = trial.evaluate().gradient;
  // Dynamics takes its forces from kernels of their own, which skip the energy.
  CHECK(distance(
            gradient,
            trial.evaluator().evaluate(trial.positions, trial.lattice, Detail::gradient).gradient) <
        1e-8);

  std::mt19937 random(1);
  for (int direction = 0; direction < directions; ++direction) {
    std::vector<Vec3d> shifts;
    double slope = 0;
    for (const Vec3d& on_atom : gradient) {
      slope += dot(on_atom, shifts.emplace_back(random_vector(random)));
    }
    INFO("displacement " << direction);
    check_slope(trial, slope, 2e-4, [&](double offset) {
      for (std::size_t i = 0; i < shifts.size(); ++i) trial.positions[i] += offset * shifts[i];
    });
  }
}

void check_derivatives(Device& device, const Specimen& specimen) {
  Trial trial(device, specimen);
  check_gradient(trial);
  check_virial(trial);
}

}  // namespace polmd::test
