// Nonbonded energies that are known in closed form.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "forces/specimen.hpp"
#include "physics/units.hpp"
#include "support/devices.hpp"

namespace polmd::test {
namespace {

std::string point_charge(int type, int charge) {
  return "multipole " + std::to_string(type) + ' ' + std::to_string(charge) +
         ".0\n0 0 0\n0\n0 0\n0 0 0\n";
}

constexpr Vec3d axis{2.0 / 7, 3.0 / 7, 6.0 / 7};

Specimen pair_at(double r, const std::string& parameters) {
  return {.atoms = {{1, {}}, {2, r * axis}},
          .parameters = plain_atom_types(2) + parameters,
          .key = "polar-eps 1e-11\n"};
}

constexpr const char* argon = "vdwtype buffered-14-7\nvdw 1 1.9 0.25\nvdw 2 1.9 0.25\n";

}  // namespace

DEVICE_TEST_CASE("Two dipoles have the energy of the textbook", "[forces]") {
  constexpr double r = 3;
  const Vec3d a = units::bohr * Vec3d{0.3, -0.2, 0.5};
  const Vec3d b = units::bohr * Vec3d{-0.1, 0.7, 0.4};
  const Specimen pair = pair_at(r,
                                "multipole 1 0.0\n0.3 -0.2 0.5\n0\n0 0\n0 0 0\n"
                                "multipole 2 0.0\n-0.1 0.7 0.4\n0\n0 0\n0 0 0\n");
  const double energy =
      units::coulomb * (dot(a, b) - 3 * dot(a, axis) * dot(b, axis)) / (r * r * r);

  const Evaluation result = evaluate(device, pair);
  CHECK_THAT(result.energy, WithinRel(energy, 1e-12));
  CHECK_THAT(dot(result.gradient[1], axis), WithinRel(-3 * energy / r, 1e-12));
}

DEVICE_TEST_CASE("A charge near an axial quadrupole feels its Legendre polynomial", "[forces]") {
  constexpr double r = 4;
  const double moment = 0.8 * units::bohr * units::bohr;
  const Specimen pair =
      pair_at(r, point_charge(1, 2) + "multipole 2 0.0\n0 0 0\n-0.4\n0 -0.4\n0 0 0.8\n");
  const double legendre = (3 * axis.z * axis.z - 1) / 2;
  CHECK_THAT(evaluate(device, pair).energy,
             WithinRel(units::coulomb * 2 * moment * legendre / (r * r * r), 1e-12));
}

DEVICE_TEST_CASE("A charge polarizes an atom", "[forces]") {
  constexpr double r = 2.2;
  constexpr double alpha = 1.6;
  const std::string charges = point_charge(1, 2) + point_charge(2, 0) + "polarize 2 1.6 0.39\n";
  const double field = 2 / (r * r);

  SECTION("undamped, if the charge cannot polarize") {
    Trial trial(device, pair_at(r, charges + "polarize 1 0.0 0.39\n"));
    CHECK_THAT(trial.evaluate().energy,
               WithinRel(-units::coulomb / 2 * alpha * field * field, 1e-10));
    CHECK(distance(trial.evaluator().force_field().induced_dipoles(), {{}, alpha * field * axis}) <
          1e-10);
  }

  constexpr double charge_alpha = 0.9;
  const Specimen both = pair_at(r, charges + "polarize 1 0.9 0.39\n");
  const double v = 0.39 * r * r * r / std::sqrt(alpha * charge_alpha);
  const double lambda3 = 1 - std::exp(-v);
  const double lambda5 = 1 - (1 + v) * std::exp(-v);
  const double direct = -units::coulomb / 2 * alpha * std::pow(lambda3 * field, 2);

  SECTION("with Thole's damping") {
    CHECK_THAT(evaluate(device, both.with("polarization direct")).energy, WithinRel(direct, 1e-12));
  }
  SECTION("and is polarized in turn") {
    const double coupling = (3 * lambda5 - lambda3) / (r * r * r);
    CHECK_THAT(evaluate(device, both).energy,
               WithinRel(direct / (1 - alpha * charge_alpha * coupling * coupling), 1e-10));
  }
}

DEVICE_TEST_CASE("Ewald sums give the constants of Madelung and Wigner", "[forces]") {
  constexpr double spacing = 2.8;
  Specimen crystal{.atoms = {{1, {0.3, 0.1, 0.2}}},
                   .parameters = plain_atom_types(2) + point_charge(1, 1) + point_charge(2, -1),
                   .key = "ewald\npme-grid 24\npme-order 8\n",
                   .cell = cube(spacing)};

  SECTION("rock salt") {
    crystal = crystal.doubled();
    for (const int odd_corner : {1, 2, 4, 7}) crystal.atoms[odd_corner].type = 2;
    const Evaluation result = evaluate(device, crystal);
    CHECK_THAT(result.energy, WithinRel(-4 * 1.747564594633 * units::coulomb / spacing, 1e-7));
    CHECK_THAT(result.virial.trace(), WithinRel(-result.energy, 1e-5));
  }
  SECTION("one charge in its neutralizing background") {
    const Evaluation result = evaluate(device, crystal.in(cube(2 * spacing)));
    CHECK_THAT(result.energy, WithinRel(-2.837297479481 * units::coulomb / (4 * spacing), 1e-6));
    CHECK_THAT(result.virial.trace(), WithinRel(-result.energy, 1e-5));
  }
}

DEVICE_TEST_CASE("The buffered 14-7 well has its depth, and the taper halves it midway",
                 "[forces]") {
  const Specimen pair = pair_at(3.8, argon);
  CHECK_THAT(evaluate(device, pair).energy, WithinRel(-0.25, 1e-12));
  CHECK_THAT(evaluate(device, pair.with("vdw-cutoff 4.3\nvdw-taper 3.3")).energy,
             WithinRel(-0.125, 1e-12));
}

DEVICE_TEST_CASE("The long-range correction is the tail of a uniform fluid", "[forces]") {
  constexpr double edge = 30;
  const Specimen pair = pair_at(3.8, argon).with("vdw-cutoff 10\nvdw-taper 8").in(cube(edge));
  const Evaluation plain = evaluate(device, pair);
  const Evaluation corrected = evaluate(device, pair.with("vdw-correction"));

  double integral = 0;
  constexpr double step = 0.01;
  for (int shell = 0; shell < 9200; ++shell) {
    const double r = 8 + (shell + 0.5) * step;
    const double x = r / 3.8;
    const double y = std::min(1.0, (r - 8) / 2);
    const double removed = y * y * y * (10 - 15 * y + 6 * y * y);
    const double u = 0.25 * std::pow(1.07 / (x + 0.07), 7) * (1.12 / (std::pow(x, 7) + 0.12) - 2);
    integral += r * r * u * removed * step;
  }
  const double tail = 2 * std::numbers::pi * 4 * integral / (edge * edge * edge);

  // The engine follows Tinker's coarser sum, in steps of 0.5 Å.
  CHECK_THAT(corrected.energy - plain.energy, WithinRel(tail, 2e-3));
  CHECK_THAT(corrected.virial.xx - plain.virial.xx, WithinRel(-tail, 2e-2));
  CHECK(corrected.gradient == plain.gradient);
}

}  // namespace polmd::test
