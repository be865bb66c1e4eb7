#include <cmath>
#include <numbers>

#include "forces/molecules.hpp"
#include "model/input.hpp"
#include "model/molecules.hpp"
#include "support/devices.hpp"

namespace polmd::test {
namespace {

/// Four lone atoms of one mass. 1-2 is 2 Å long, 1-2-3 is a right angle, and 1-2-3-4 is +90°.
Specimen corner() {
  return {{{1, {2, 0, 0}}, {1, {0, 0, 0}}, {1, {0, 0, 3}}, {1, {0, 4, 3}}},
          plain_atom_types(1),
          "restrainterm only\n"};
}

Input load_specimen(const Specimen& specimen) {
  return load_text(specimen.xyz(), specimen.key, specimen.parameters);
}

const std::string every_restraint =
    "restrainterm only\nrestrain-position 1 1 2 -7 3 0.5\nrestrain-position 4 -3 1 2\n"
    "restrain-plane z 2 9 4\nrestrain-distance 1 12 5 1 1.5\nrestrain-distance 2 5 5 9\n"
    "restrain-angle 1 3 12 20 10 15\nrestrain-torsion 2 1 3 13 6 170 -175\n"
    "group 1 -1 4 13\ngroup 2 -5 9\ngroup 3 12\nrestrain-groups 1 2 2 8\nrestrain-groups 3 2 1 0.5";

DEVICE_TEST_CASE("Each restraint has its closed form", "[restraints]") {
  const double sixth = std::pow(std::numbers::pi / 6, 2);
  const auto [lines, energy] = GENERATE_COPY(table<std::string, double>({
      {"restrain-position 1 2 3 4", 100 * 25},
      {"restrain-position 1 2 3 4 2 1", 2 * 16},
      {"restrain-position 1 2 3 4 2 6\nrestrain-position -2 4 7\nrestrain-position 3", 0},
      {"restrain-plane Y 4 1 2 0.5", 2 * 2.5 * 2.5},
      {"restrain-distance 1 2 3 5", 3 * 9},
      {"restrain-distance 1 2 3 0 1.5", 3 * 0.25},
      {"restrain-distance 1 2 3 1 4\nrestrain-distance 1 3\nrestrain-angle 1 2 4", 0},
      {"restrain-angle 1 2 3 7 120 150", 7 * sixth},
      {"restrain-torsion 1 2 3 4 7 60", 7 * sixth},
      {"restrain-torsion 1 2 3 4 7 120 -170", 7 * sixth},
      {"restrain-torsion 1 2 3 4 7 170 60", 7 * sixth},
      {"restrain-torsion 1 2 3 4 7 -120", 7 * 25 * sixth},
      {"restrain-torsion 1 2 3 4 7 -180 180\nrestrain-torsion 1 2 3 4 5", 0},
      {"group 1 1 2\ngroup 2 -1 4\ngroup 1 1 2\nrestrain-groups 1 2 2 0", 2 * 14},
      {"group 7 1 2\nrestrain-groups 0 7 2 0\nrestrain-groups 7 0", 2 * 14},
      {"group-molecule\nrestrain-groups 2 4 2 1", 2 * 16},
  }));
  INFO(lines);
  CHECK_THAT(part(evaluate(device, corner().with(lines)), Term::restraint).energy,
             WithinAbs(energy, 1e-9));
}

DEVICE_TEST_CASE("Restraints have the gradient and the virial of their energy", "[restraints]") {
  const Cell cell = GENERATE(Cell{}, triclinic(11), cube(12, CellShape::octahedron));
  const Specimen specimen = solvated_amide().with(every_restraint).in(cell);
  check_derivatives(device, specimen);
  CHECK(part(evaluate(device, specimen), Term::restraint).interactions == 9);
}

DEVICE_TEST_CASE("Restraints between molecules take the shortest image", "[restraints]") {
  const Cell cell = GENERATE(cube(9), cube(9, CellShape::octahedron));
  Specimen far = corner().in(cell).with(
      "restrain-distance 2 3 1 0\nrestrain-position 3 0 0 0 1\nrestrain-plane z 3 0 1\n"
      "group 1 2\ngroup 2 3 4\nrestrain-groups 1 2 1 0");
  far.atoms[2].position += {9, -18, 9};
  CHECK_THAT(evaluate(device, far).energy, WithinAbs(3 * 9 + 13, 1e-9));
}

DEVICE_TEST_CASE("A restraint between large groups pulls on their centres", "[restraints]") {
  Specimen cloud = corner().with("group 1 -1 3000\nrestrain-groups 0 1 2 1");
  cloud.atoms.clear();
  for (int atom = 0; atom < 4000; ++atom) {
    cloud.atoms.push_back({1, {0.5 * atom, atom < 3000 ? 0.0 : 750.0, 0}});
  }
  const Evaluation result = evaluate(device, cloud);
  CHECK_THAT(result.energy, WithinRel(2.0 * 1249 * 1249, 1e-12));
  CHECK_THAT(result.gradient[17].x, WithinRel(-0.8 * 4 * 1249 / 3000, 1e-12));
  CHECK_THAT(result.gradient[3999].y, WithinRel(0.6 * 4 * 1249 / 1000, 1e-12));
}

DEVICE_TEST_CASE("Wrapping keeps the energy of restraints", "[restraints]") {
  Specimen specimen =
      corner()
          .in(triclinic(6))
          .with(GENERATE("restrain-angle 1 2 3 5 10", "restrain-torsion 1 2 3 4 5 10",
                         "restrain-plane x 3 0 5\nrestrain-position 4 0 3 3"));
  for (auto& atom : specimen.atoms) atom.position += {0.4, 7, 1};
  const Input input = load_specimen(specimen);
  Trial trial(device, specimen);
  const double before = trial.evaluate().energy;
  wrap_molecules(trial.positions, input.topology, input.configuration.cell);
  CHECK(distance(trial.positions, input.configuration.positions) > 5);
  CHECK_THAT(trial.evaluate().energy, WithinRel(before, 1e-12));
}

TEST_CASE("A restraint that makes no sense is refused", "[restraints]") {
  const auto [line, problem] = GENERATE(table<std::string, std::string>({
      {"restrain-position 5", "atom 5 does not exist"},
      {"restrain-position 2 10.0", "write -2 2"},
      {"restrain-position -3 2", "ends before it begins"},
      {"restrain-position -1 2 1 1 1", "too many values"},
      {"restrain-plane w 1 0", "expected X, Y or Z"},
      {"restrain-distance 1 1", "must differ"},
      {"restrain-distance 1 2 -5 1", "not negative"},
      {"restrain-angle 1 2 3 5 90 80", "below the lower"},
      {"restrain-torsion 1 2 3 5.0 60", "expected a whole number"},
      {"group 1 1\nrestrain-groups 1 2", "group 2 has no atoms"},
      {"group-molecule", "lacks group weights"},
      {"group-inter", "lacks group weights"},
      {"wall 10", "wall: this engine lacks"},
  }));
  CHECK_THROWS_WITH(load_specimen(corner().with(line)), ContainsSubstring(problem));
}

TEST_CASE("Zeros that Tinker reads as absent draw a warning", "[restraints]") {
  const Input input =
      load_specimen(corner().with("restrain-position -1 1 0\nrestrain-torsion 1 2 3 4 1 -30 0"));
  const auto& restraints = input.system.restraints.on_atoms;
  CHECK(restraints.at(0).well.k == 100);
  CHECK(restraints.at(1).well.high == restraints.at(1).well.low);
  const auto& warnings = input.messages.warnings;
  CHECK_THAT(warnings.at(warnings.size() - 2), ContainsSubstring("means 100"));
  CHECK_THAT(warnings.back(), ContainsSubstring("upper bound of 0"));
}

}  // namespace
}  // namespace polmd::test
