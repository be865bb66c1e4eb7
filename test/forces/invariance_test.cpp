// What must not change an energy.
#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "forces/molecules.hpp"
#include "physics/units.hpp"
#include "support/devices.hpp"

namespace polmd::test {
namespace {

Specimen amide_crystal() {
  return solvated_amide().with("ewald\ncutoff 5").in(triclinic(11));
}

/// What `copies` cells with this result add up to.
Evaluation repeated(const Evaluation& cell, int copies) {
  Evaluation sum;
  for (int copy = 0; copy < copies; ++copy) {
    sum.energy += cell.energy;
    sum.virial += cell.virial;
    sum.gradient.insert(sum.gradient.end(), cell.gradient.begin(), cell.gradient.end());
  }
  return sum;
}

}  // namespace

DEVICE_TEST_CASE("Gradient and virial turn with the system", "[forces]") {
  const Specimen specimen = GENERATE(solvated_amide(), amide_crystal());
  const Mat3d rotation{Vec3d{2, 3, 6} / 7.0, Vec3d{3, -6, 2} / 7.0, Vec3d{6, 2, -3} / 7.0};
  Trial trial(device, specimen);
  Evaluation expected = trial.evaluate();
  for (Vec3d& gradient : expected.gradient) gradient = gradient * rotation;
  expected.virial = transform(transpose(rotation), expected.virial);

  trial.deform(rotation);
  check_same(trial.evaluate(), expected, 1e-8);
}

DEVICE_TEST_CASE("A translation changes nothing", "[forces]") {
  SECTION("in the gas") {
    Trial trial(device, solvated_amide());
    const Evaluation before = trial.evaluate();
    for (Vec3d& position : trial.positions) position += Vec3d{1234.5, -67.8, 9.1};
    check_same(trial.evaluate(), before, 1e-8);
  }
  SECTION("of one molecule by whole cells, and of all by whole grid steps") {
    Trial trial(device, amide_crystal().with("pme-grid 16"));
    const Evaluation before = trial.evaluate();
    for (Vec3d& position : trial.positions) {
      position += Vec3d{5, -7, 11} / 16.0 * trial.lattice.vectors;
    }
    for (const int water : {10, 11, 12}) {
      trial.positions[water] += Vec3d{40, -3, 1} * trial.lattice.vectors;
    }
    check_same(trial.evaluate(), before, 1e-8);
  }
}

DEVICE_TEST_CASE("The order of the atoms changes nothing", "[forces]") {
  const Specimen specimen = GENERATE(solvated_amide(), amide_crystal());
  const Evaluation original = evaluate(device, specimen);
  std::vector<int> order(specimen.atoms.size());
  std::iota(order.begin(), order.end(), 0);
  std::mt19937 random(3);
  for (int shuffle = 0; shuffle < 3; ++shuffle) {
    std::ranges::shuffle(order, random);
    Evaluation expected = original;
    for (std::size_t i = 0; i < order.size(); ++i)
      expected.gradient[i] = original.gradient[order[i]];
    check_same(evaluate(device, specimen.reordered(order)), expected, 1e-8);
  }
}

DEVICE_TEST_CASE("Chiral frames and maps follow a mirror image", "[forces]") {
  // Mirror symmetry needs a force field that has it: other frames and phases prefer one hand.
  Specimen specimen = solvated_amide().with("tortorterm only\nmultipoleterm");
  for (const int atom : {1, 2, 3, 4, 5, 7, 9, 10, 11, 12, 13}) {
    specimen.key += "multipole -" + std::to_string(atom) + " 0.2\n0 0 0\n0\n0 0\n0 0 0\n";
  }
  Trial trial(device, specimen);
  const double energy = trial.evaluate().energy;
  trial.deform(scaling(-1));
  CHECK_THAT(trial.evaluate().energy, WithinAbs(energy, 1e-9));
}

DEVICE_TEST_CASE("A cell equals an eighth of its supercell, however long the cutoff", "[forces]") {
  const Specimen small = solvated_amide().with("cutoff 8.5").in(triclinic(8));
  SECTION("with a plain cutoff") {
    check_same(evaluate(device, small.doubled()), repeated(evaluate(device, small), 8), 1e-7);
  }
  SECTION("with Ewald sums") {
    const Specimen ewald = small.with("ewald");
    check_same(evaluate(device, ewald.doubled().with("pme-grid 32")),
               repeated(evaluate(device, ewald.with("pme-grid 16")), 8), 1e-7);
  }
}

DEVICE_TEST_CASE("Each turn of a polymer is alike, also where it passes the wall", "[forces]") {
  const std::string key = GENERATE("valenceterm only", "cutoff 6");
  CAPTURE(key);
  const Evaluation four = evaluate(device, polymer(4).with(key));
  check_same(evaluate(device, polymer(8).with(key)), repeated(four, 2), 1e-7);

  std::vector<Vec3d> next_turn = four.gradient;
  std::ranges::rotate(next_turn, next_turn.begin() + 4);
  CHECK(distance(next_turn, four.gradient) < 1e-7);
}

DEVICE_TEST_CASE("A converged Ewald sum does not depend on its coefficient", "[forces]") {
  const Specimen specimen =
      solvated_amide()
          .with("ewald\newald-cutoff 12\npme-grid 24\npme-order 10\nppme-order 10")
          .in(triclinic(8));
  check_same(evaluate(device, specimen.with("ewald-alpha 0.4\npewald-alpha 0.4")),
             evaluate(device, specimen.with("ewald-alpha 0.55\npewald-alpha 0.5")), 1e-5);
}

DEVICE_TEST_CASE("An octahedron equals its triclinic cell", "[forces]") {
  constexpr double edge = 12;
  const double slant = std::acos(std::numbers::inv_sqrt3) * units::degrees;
  const Cell primitive{
      CellShape::parallelepiped, {edge, edge, edge * std::sqrt(0.75)}, {slant, slant, 90}};
  const Specimen specimen = solvated_amide().with(
      "ewald\ncutoff 5\newald-alpha 0.5\npewald-alpha 0.5\npme-grid 30\npme-order 10\nppme-order "
      "10");
  check_same(evaluate(device, specimen.in(cube(edge, CellShape::octahedron))),
             evaluate(device, specimen.in(primitive)), 1e-5);
}

DEVICE_TEST_CASE("Mixed precision is close to double", "[forces]") {
  const Specimen specimen = GENERATE(solvated_amide(), hydrated_ion(), amide_crystal().doubled());
  CAPTURE(specimen.atoms.size());
  Trial mixed(device, specimen.with("polar-eps 1e-6"), Precision::mixed);
  check_same(mixed.evaluate(), evaluate(device, specimen), 2e-3);
}

DEVICE_TEST_CASE("The same input gives the same bits", "[forces]") {
  const Precision precision = GENERATE(Precision::mixed, Precision::full);
  const Specimen specimen = amide_crystal().with("polar-eps 1e-6").doubled();
  Trial trial(device, specimen, precision);
  const Evaluation first = trial.evaluate();
  check_same(trial.evaluate(), first, 0);
  check_same(Trial(device, specimen, precision).evaluate(), first, 0);
}

TEST_CASE("The number of threads changes no bit", "[forces][cpu]") {
  const Specimen specimen = amide_crystal().with("polar-eps 1e-6").doubled();
  check_same(evaluate(*open_cpu({.threads = 3}), specimen),
             evaluate(*open_cpu({.threads = 1}), specimen), 0);
}

}  // namespace polmd::test
