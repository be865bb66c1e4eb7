// Dipoles as a series, and uniform fields.
#include <fmt/format.h>

#include <cmath>
#include <numbers>

#include "forces/molecules.hpp"
#include "physics/units.hpp"
#include "support/devices.hpp"

namespace polmd::test {
namespace {

constexpr double applied = 50 / units::megavolts_per_cm;

/// Two undamped atoms of 1.5 Å³ on the z axis, 2 Å apart, in a field along it.
Specimen polarizable_pair() {
  return {.atoms = {{1, {}}, {1, {0, 0, 2}}},
          .parameters =
              plain_atom_types(1) + "multipole 1 0.0\n0 0 0\n0\n0 0\n0 0 0\n" + "polarize 1 1.5\n",
          .key = "external-field 0 0 50\npolar-eps 1e-11\n"};
}

}  // namespace

DEVICE_TEST_CASE("Each order of the series polarizes a pair once more", "[forces][induction]") {
  constexpr double x = 2 * 1.5 / 8;  // αT
  const auto [key, factor] = GENERATE_COPY(table<std::string, double>({
      {"polarization mutual", 1 / (1 - x)},
      {"polarization direct", 1},
      {"polarizable 2", 0.5},
      {"polarization opt1", 0.530 + 0.604 * (1 + x)},
      {"polarization opt\nopt-coeff 0 0 0 0 0 0 1", (1 - std::pow(x, 7)) / (1 - x)},
  }));
  CAPTURE(key);
  CHECK_THAT(evaluate(device, polarizable_pair().with(key)).energy,
             WithinRel(-units::coulomb * 1.5 * applied * applied * factor, 1e-10));
}

DEVICE_TEST_CASE("The series has the derivatives of its energy", "[forces][induction]") {
  const std::string method = "polarization opt" + std::to_string(GENERATE(range(1, 7)));
  CAPTURE(method);
  check_derivatives(device, solvated_amide().with("polarizeterm only\n" + method));
}

DEVICE_TEST_CASE("Series and uniform fields have the derivatives of an Ewald sum",
                 "[forces][induction]") {
  const std::string key = GENERATE("polarization opt3", "ewald-boundary",
                                   "polarization opt2\newald-boundary\nexternal-field 9 -20 14");
  CAPTURE(key);
  const Specimen specimen = GENERATE(solvated_amide(), hydrated_ion());
  check_derivatives(device, specimen.with("ewald\ncutoff 5\n" + key).in(triclinic(11)));
}

DEVICE_TEST_CASE("An applied field meets an ion at its image in the cell", "[forces][induction]") {
  const Cell cell = GENERATE(triclinic(11), cube(12, CellShape::octahedron));
  Trial trial(device, hydrated_ion().with("ewald\ncutoff 5\nexternal-field 9 -20 14").in(cell));
  const Evaluation inside = trial.evaluate();
  trial.positions.back() += Vec3d{3, -1, 2} * trial.lattice.vectors;
  check_same(trial.evaluate(), inside, 1e-8);
}

DEVICE_TEST_CASE("Partial charges meet uniform fields as multipoles do", "[forces][induction]") {
  Specimen charges = hydrated_ion()
                         .with("ewald\ncutoff 5\newald-boundary\nexternal-field 9 -20 14")
                         .in(triclinic(11));
  charges.atoms.back().position.x += 22;
  Specimen multipoles = charges.with("multipoleterm only");
  charges = charges.with("chargeterm only");
  for (const std::string record : {"11 -0.8", "12 0.4", "13 1.0"}) {
    charges.key += "\ncharge " + record;
  }
  for (int atom = 1; const double charge : {-0.8, 0.4, 0.4, -0.8, 0.4, 0.4, 1.0}) {
    multipoles.key += fmt::format("\nmultipole -{} {:.1f}\n0 0 0\n0\n0 0\n0 0 0", atom++, charge);
  }
  check_same(evaluate(device, charges), evaluate(device, multipoles), 1e-8);
}

DEVICE_TEST_CASE("A cubic lattice in vacuum does not feel its own dipoles", "[forces][induction]") {
  Specimen atom = polarizable_pair().with("ewald\npme-grid 48\npme-order 8\nppme-order 8");
  atom.atoms.pop_back();
  const double alone = -units::coulomb / 2 * 1.5 * applied * applied;
  CHECK_THAT(evaluate(device, atom.with("ewald-boundary").in(cube(8))).energy,
             WithinRel(alone, 1e-6));
  // In a conductor each feels Lorentz's field.
  CHECK_THAT(evaluate(device, atom.in(cube(8))).energy,
             WithinRel(alone / (1 - 4 * std::numbers::pi / 3 * 1.5 / 512), 1e-6));
}

}  // namespace polmd::test
