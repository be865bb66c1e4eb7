// No pair is ever dropped: lists against a sum over all pairs.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

#include "forces/specimen.hpp"
#include "physics/units.hpp"
#include "support/devices.hpp"

namespace polmd::test {
namespace {

constexpr double coulomb_cutoff = 6;
constexpr double van_der_waals_cutoff = 8;

/// Ions of alternating charge, scattered about the points of a grid that fills the cell. Both
/// cutoffs are abrupt, so that a pair at the edge of a list counts as clearly as any other.
Specimen molten_salt(const Cell& cell) {
  constexpr int side = 7;
  Specimen salt{.atoms = {},
                .parameters = plain_atom_types(2) +
                              "vdwtype buffered-14-7\nvdw 1 1.0 0.5\nvdw 2 1.0 0.5\n"
                              "multipole 1 1.0\n0 0 0\n0\n0 0\n0 0 0\n"
                              "multipole 2 -1.0\n0 0 0\n0\n0 0\n0 0 0\n",
                .key = "mpole-cutoff 6\nvdw-cutoff 8\ntruncate\n"};
  std::mt19937 random(4);
  const Mat3d vectors = cell.lattice().vectors;
  for (int i = 0; i < side * side * side; ++i) {
    const Vec3d point = convert<double>(Vec3i{i % side, i / side % side, i / (side * side)});
    salt.atoms.push_back({1 + i % 2, (point + 0.2 * random_vector(random)) / side * vectors});
  }
  return salt.in(cell);
}

void check_against_all_pairs(Trial& trial) {
  const std::vector<Vec3d>& positions = trial.positions;
  double coulomb = 0;
  double van_der_waals = 0;
  std::int64_t van_der_waals_pairs = 0;
  for (std::size_t i = 0; i < positions.size(); ++i) {
    for (std::size_t k = 0; k < i; ++k) {
      const double r = norm(trial.lattice.image(positions[k] - positions[i]));
      if (r > van_der_waals_cutoff) continue;
      const double x = r / 2;
      van_der_waals += 0.5 * std::pow(1.07 / (x + 0.07), 7) * (1.12 / (std::pow(x, 7) + 0.12) - 2);
      ++van_der_waals_pairs;
      if (r <= coulomb_cutoff) coulomb += ((i + k) % 2 == 0 ? 1 : -1) * units::coulomb / r;
    }
  }

  const Evaluation result = trial.evaluate();
  CHECK(part(result, Term::van_der_waals).interactions == van_der_waals_pairs);
  CHECK_THAT(part(result, Term::van_der_waals).energy, WithinRel(van_der_waals, 1e-10));
  CHECK_THAT(part(result, Term::multipole).energy, WithinAbs(coulomb, 1e-6));
}

}  // namespace

DEVICE_TEST_CASE("Lists hold every pair while the atoms move", "[forces]") {
  const Cell cell = GENERATE(cube(25), triclinic(25), cube(32, CellShape::octahedron));
  Trial trial(device, molten_salt(cell));
  check_against_all_pairs(trial);

  std::mt19937 random(5);
  std::vector<Vec3d> velocities(trial.positions.size());
  std::ranges::generate(velocities, [&] { return random_vector(random); });
  // Short steps in a straight line use up a list's margin; the last one leaves the cell far behind.
  for (const double step : {0.1, 0.15, 0.15, 0.2, 0.3, 60.0}) {
    CAPTURE(cell.lengths.x, step);
    for (std::size_t i = 0; i < velocities.size(); ++i) trial.positions[i] += step * velocities[i];
    check_against_all_pairs(trial);
  }
}

DEVICE_TEST_CASE("Lists hold every pair while the cell changes", "[forces]") {
  Trial trial(device, molten_salt(cube(28)));
  trial.evaluate();

  SECTION("with the atoms") {
    const Mat3d shear{{1, 0, 0}, {0.15, 1, 0}, {-0.1, 0.2, 1}};
    for (const Mat3d& map : {scaling(0.99), scaling(0.93), scaling(0.9), shear, scaling(1.6)}) {
      trial.deform(map);
      check_against_all_pairs(trial);
    }
  }
  SECTION("without the atoms") {
    for (const double factor : {0.99, 0.97, 0.95}) {
      trial.lattice = Lattice::from_vectors(trial.lattice.vectors * scaling(factor));
      check_against_all_pairs(trial);
    }
  }
}

DEVICE_TEST_CASE("Lists grow when a thin gas condenses", "[forces]") {
  Specimen gas = molten_salt(cube(90));
  if (GENERATE(false, true)) gas.cell = {};
  CAPTURE(gas.cell.periodic());
  Trial trial(device, gas);
  trial.evaluate();

  SECTION("to a drop") {
    for (Vec3d& position : trial.positions) position = 0.17 * position;
  }
  SECTION("under pressure") {
    trial.deform(scaling(0.19));
  }
  check_against_all_pairs(trial);
}

DEVICE_TEST_CASE("Mixed precision refuses distances that it cannot resolve", "[forces]") {
  const std::string model = plain_atom_types(1) + "vdwtype buffered-14-7\nvdw 1 1.9 0.1\n";
  const Specimen scattered{{{1, {0, 0, 0}}, {1, {3.8, 0, 0}}, {1, {0, 1e5, 0}}}, model};
  const Specimen stretched{{{1, {0, 0, 0}, {2}}, {1, {3.8, 0, 0}}, {1, {0, 64, 0}, {0}}},
                           model,
                           "cutoff 7\nbondterm none\n"};
  for (const Specimen& specimen : {scattered, stretched}) {
    CHECK_THAT(Trial(device, specimen).evaluate().energy, WithinRel(-0.1, 1e-9));
    CHECK_THROWS_WITH(Trial(device, specimen, Precision::mixed).evaluate(),
                      ContainsSubstring("--precision double"));
  }
}

DEVICE_TEST_CASE("A position out of range is reported even before the first list", "[forces]") {
  Trial trial(device, molten_salt(cube(90)));
  const Vec3d before = std::exchange(trial.positions[1], {1e9, 0, 0});
  CHECK_THROWS_WITH(trial.evaluate(), ContainsSubstring("out of range at atom 2"));
  trial.positions[1] = before;
  check_against_all_pairs(trial);
}

}  // namespace polmd::test
