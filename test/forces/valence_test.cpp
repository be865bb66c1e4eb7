// Valence energies against their definitions, and the rules by which records find their atoms.
#include <cmath>

#include "forces/molecules.hpp"
#include "physics/units.hpp"
#include "support/devices.hpp"

namespace polmd::test {
namespace {

double cosine(double degrees) {
  return std::cos(degrees / units::degrees);
}

double sine(double degrees) {
  return std::sin(degrees / units::degrees);
}

/// k x² for a constant per rad² and an angle in degrees.
double harmonic(double k, double degrees) {
  return k * std::pow(degrees / units::degrees, 2);
}

/// Atoms of types 1-2-3-4, with bonds of 1.1, 1.5 and 1.2 Å and a second angle of 115°.
Specimen chain(const std::string& records, double dihedral = 70, double first_angle = 100) {
  const Vec3d last =
      1.2 * Vec3d{sine(115) * cosine(dihedral), sine(115) * sine(dihedral), -cosine(115)};
  return {.atoms = {{1, 1.1 * Vec3d{sine(first_angle), 0, cosine(first_angle)}, {1}},
                    {2, {}, {0, 2}},
                    {3, {0, 0, 1.5}, {1, 3}},
                    {4, Vec3d{0, 0, 1.5} + last, {2}}},
          .parameters = plain_atom_types(4) + records + '\n'};
}

/// An atom of type 1, so high over the middle of a regular triangle of radius 1 and types 2, 3, 4.
Specimen pyramid(const std::string& records, double height) {
  return {.atoms = {{1, {0, 0, height}, {1, 2, 3}},
                    {2, {1, 0, 0}, {0}},
                    {3, {cosine(120), sine(120), 0}, {0}},
                    {4, {cosine(240), sine(240), 0}, {0}}},
          .parameters = plain_atom_types(4) + records + '\n'};
}

/// A regular ring of type 1 with bonds of 1.5 Å.
Specimen ring(const std::string& records, int size) {
  Specimen specimen{.atoms = {}, .parameters = plain_atom_types(1) + records};
  const double radius = 0.75 / sine(180.0 / size);
  for (int i = 0; i < size; ++i) {
    const double angle = 360.0 * i / size;
    specimen.atoms.push_back({1,
                              radius * Vec3d{cosine(angle), sine(angle), 0},
                              {(i + 1) % size, (i + size - 1) % size}});
  }
  return specimen;
}

/// Checks the energy and the count of the one term that is on.
void check_term(Device& device, const Specimen& specimen, double energy, int count) {
  INFO(specimen.parameters << specimen.key);
  const Evaluation result = evaluate(device, specimen);
  REQUIRE(result.terms.size() == 1);
  CHECK_THAT(result.energy, WithinAbs(energy, 1e-10));
  CHECK_THAT(result.terms.front().energy, WithinAbs(energy, 1e-10));
  CHECK(result.terms.front().interactions == count);
}

void check_refused(const Specimen& specimen, const std::string& message) {
  CHECK_THROWS_WITH(evaluate(*open_cpu({}), specimen), ContainsSubstring(message));
}

constexpr const char* bonds = "bond 1 2 100 1.0\nbond 3 2 0 1.3\nbond 3 4 0 1.25\n";
constexpr const char* angles = "angle 1 2 3 50 110\nangle 4 3 2 0 112\n";

/// A map of the amide's chain whose nodes, by rows, are these four numbers.
std::string corner_map(const char* label, int a, int b, int c, int d) {
  using std::to_string;
  return std::string("tortors 1 4 6 9 10 2 2 ") + label + "\n-90 -90 " + to_string(a) + " -90 90 " +
         to_string(b) + "\n90 -90 " + to_string(c) + " 90 90 " + to_string(d);
}

}  // namespace

DEVICE_TEST_CASE("Bonds, angles and their couplings follow their definitions", "[valence]") {
  const Specimen plain = chain(std::string(bonds) + angles);
  check_term(device, plain.with("bondterm only\nbond-cubic -2\nbond-quartic 3\nbondunit 0.5"),
             0.5 * (1 - 0.2 + 0.03), 3);
  check_term(device, plain.with("bondterm only\nbondtype morse"),
             25 * std::pow(1 - std::exp(-0.2), 2), 3);
  check_term(device, plain.with("angleterm only\nangle-cubic 0.01\nangle-sextic 0.00002"),
             harmonic(50, 10) * (1 - 0.1 + 0.2), 2);
  check_term(device, chain("anglef 1 2 3 9 30 1.5\nangle 2 3 4 0 112\nangleterm only"),
             8 * (1 + cosine(120)), 2);
  check_term(device, plain.with("strbndterm only\nstrbnd 3 2 1 7 4"),
             (7 * 0.2 + 4 * 0.1) * -10 / units::degrees, 1);
  const double span = std::sqrt(1.1 * 1.1 + 1.5 * 1.5 - 2 * 1.1 * 1.5 * cosine(100));
  check_term(device, plain.with("ureybradterm only\nureybrad 1 2 3 30 1.9"),
             30 * std::pow(span - 1.9, 2), 1);
}

DEVICE_TEST_CASE("Torsions and their couplings follow their definitions", "[valence]") {
  const Specimen plain =
      chain(std::string(bonds) + angles + "torsion 1 2 3 4 2 30 1 0 50 2 3 -20 6");
  const double first = 1 + cosine(70 - 30);
  const double second = 1 + cosine(2 * 70 - 50);
  const double third = 1 + cosine(3 * 70);
  check_term(device, plain.with("torsionterm only"), 2 * first + 3 * (1 + cosine(6 * 70 + 20)), 1);
  check_term(device, plain.with("strtorterm only\nstrtors 4 3 2 1 1 0 0 0 2 0 0 0 3"),
             -0.05 * first + 0.2 * 2 * second + 0.1 * 3 * third, 1);
  check_term(device, plain.with("angtorterm only\nangtors 1 2 3 4 0 5 0 0 0 7"),
             (-10 * 5 * second + 3 * 7 * third) / units::degrees, 1);

  Specimen ethylene = chain("pitors 2 3 6\npitorsterm only");
  for (const int end : {0, 3}) {
    const Vec3d r = ethylene.atoms[end].position;
    const int carbon = ethylene.atoms[end].bonds.front();
    ethylene.atoms[carbon].bonds.push_back(static_cast<int>(ethylene.atoms.size()));
    ethylene.atoms.push_back({1, {-r.x, -r.y, r.z}, {carbon}});
  }
  check_term(device, ethylene, 6 * (1 - cosine(2 * 70)), 1);
}

DEVICE_TEST_CASE("The terms at a trivalent centre follow their definitions", "[valence]") {
  constexpr double height = 0.3;
  const double slope = std::atan(height) * units::degrees;
  const double fold = std::atan(2 * height) * units::degrees;  // of a face against the base
  const Specimen centre =
      pyramid("opbend 0 1 0 0 10\nopbend 3 1 0 0 20\nopbend 4 1 3 2 40", height);
  check_term(device, centre.with("opbendterm only\nopbendtype allinger"), harmonic(70, slope), 3);
  check_term(device, centre.with("opbendterm only"), harmonic(70, slope + fold), 3);
  check_term(device, centre.with("impropterm only\nimproper 1 2 3 4 8 -5"), harmonic(8, fold - 5),
             1);
  check_term(
      device,
      centre.with("angleterm only\nanglep 2 1 3 10 118\nanglep 3 1 4 20 118\nanglep 2 1 4 30 118"),
      harmonic(60, 2), 3);
}

DEVICE_TEST_CASE("A map interpolates between its nodes and goes on beyond them", "[valence]") {
  const Specimen amide = solvated_amide().with("tortorterm only");
  const auto energy = [&](int a, int b, int c, int d) {
    return evaluate(device, amide.with(corner_map("", a, b, c, d))).energy;
  };
  // On a grid of 2 × 2 the splines are straight, so a map can read off each angle.
  const double phi = energy(-90, -90, 90, 90);
  const double psi = energy(-90, 90, -90, 90);
  CHECK(std::abs(psi) > 90);
  CHECK_THAT(energy(8100, -8100, -8100, 8100), WithinRel(phi * psi, 1e-10));
  const Specimen torsion = solvated_amide().with(
      "torsionterm only\ntorsion 0 1 4 0\ntorsion 0 4 6 0\ntorsion 0 6 9 0\ntorsion 1 4 6 9 2 0 1");
  CHECK_THAT(evaluate(device, torsion).energy, WithinAbs(1 + cosine(phi), 1e-10));
}

DEVICE_TEST_CASE("Straight angles and flat centres have finite forces", "[valence]") {
  const Specimen straight = chain(
      "angle 1 2 3 50 180\nangle 2 3 4 0 112\ntorsion 1 2 3 4 2 0 1\nangleterm only\ntorsionterm",
      70, 180);
  const std::vector<Vec3d> no_force(4);
  const Evaluation on_line = evaluate(device, straight);
  CHECK_THAT(on_line.energy, WithinAbs(2, 1e-9));
  CHECK(distance(on_line.gradient, no_force) < 1e-9);

  const Evaluation flat = evaluate(
      device, pyramid("opbend 0 1 0 0 10\nimproper 1 0 0 0 8 0\nopbendterm only\nimpropterm", 0));
  CHECK_THAT(flat.energy, WithinAbs(0, 1e-12));
  CHECK(distance(flat.gradient, no_force) < 1e-9);

  constexpr double kink = 1e-5;
  const Evaluation kinked = evaluate(
      device, chain("angle 1 2 3 50 180\nangle 2 3 4 0 112\nangleterm only", 70, 180 - kink));
  CHECK_THAT(norm(kinked.gradient[0]), WithinRel(2 * 50 * kink / units::degrees / 1.1, 1e-6));
}

DEVICE_TEST_CASE("The most specific torsion record applies", "[valence]") {
  const auto amplitude = [&](const std::string& records, const std::string& key = "") {
    return evaluate(device, chain(records, 90).with("torsionterm only\n" + key)).energy;
  };
  const std::string wild = "torsion 0 3 2 0 1 0 1\n";
  const std::string half_wild = wild + "torsion 0 2 3 4 2 0 1\ntorsion 1 2 3 0 3 0 1\n";
  const std::string exact = half_wild + "torsion 4 3 2 1 4 0 1\ntorsion 1 2 3 4 5 0 1\n";
  CHECK_THAT(amplitude(wild), WithinAbs(1, 1e-12));
  CHECK_THAT(amplitude(half_wild), WithinAbs(2, 1e-12));
  CHECK_THAT(amplitude(half_wild, "torsion 4 3 2 0 6 0 1"), WithinAbs(6, 1e-12));
  CHECK_THAT(amplitude(exact), WithinAbs(4, 1e-12));
  CHECK_THAT(amplitude(exact, "torsion -4 3 2 1 7 0 1\ntorsion 1 2 3 4 8 0 1"),
             WithinAbs(7, 1e-12));
}

DEVICE_TEST_CASE("Impropers share their strength among the orders that fit", "[valence]") {
  // At a flat centre each improper torsion is 180°, where 1 + cos 2φ is 2.
  Specimen flat = pyramid("imptorterm only\nimptors 0 0 1 0 3 0 2", 0);
  check_term(device, flat, 6, 3);
  check_term(device, flat.with("imptors 0 0 1 3 5 0 2"), 10, 3);
  check_term(device, flat.with("imptors 0 0 1 3 5 0 2\nimptors 0 4 1 2 7 0 2"), 14, 1);
  flat.atoms[2].type = 2;
  check_term(device, flat.with("imptors 2 2 1 4 9 0 2"), 18, 2);
  check_term(device, flat.with("impropterm only\nimproper 1 2 4 2 8 10"), harmonic(4, 10), 1);
  check_term(device, flat.with("impropterm only\nimproper 1 0 0 4 8 10\nimproper 1 0 0 0 6 10"),
             harmonic(14, 10), 4);
}

DEVICE_TEST_CASE("Hydrogens on a vertex choose its rest angle", "[valence]") {
  const Specimen bare =
      pyramid("angle 2 1 3 10 118 115 0\nangle 2 1 4 0 120\nangle 3 1 4 0 120\nangleterm only", 0);
  check_term(device, bare, harmonic(10, 2), 3);
  check_term(device, bare.with("atom 4 4 H \"hydrogen\" 1 1.008 1"), harmonic(10, 5), 3);
}

DEVICE_TEST_CASE("Small rings take their own records", "[valence]") {
  const int size = GENERATE(3, 4, 5, 6);
  const std::string records =
      "bond 1 1 6 1.4\nbond3 1 1 3 1.4\nbond4 1 1 4 1.4\nbond5 1 1 5 1.4\n"
      "angle 1 1 1 6 130\nangle3 1 1 1 3 130\nangle4 1 1 1 4 130\nangle5 1 1 1 5 130\n"
      "torsion 0 1 1 0 6 0 1\ntorsion4 1 1 1 1 4 0 1\ntorsion5 1 1 1 1 5 0 1\n";
  const Evaluation result = evaluate(device, ring(records, size));
  CHECK_THAT(part(result, Term::bond).energy, WithinRel(size * size * 0.01, 1e-10));
  CHECK_THAT(part(result, Term::angle).energy,
             WithinRel(size * harmonic(size, 50 - 360.0 / size), 1e-10));
  if (size > 3) CHECK_THAT(part(result, Term::torsion).energy, WithinRel(2.0 * size * size, 1e-10));
}

DEVICE_TEST_CASE("A record for particular atoms changes only their term", "[valence]") {
  const Specimen hexagon = ring("bond 1 1 100 1.5\nangle 1 1 1 50 120\n", 6);
  check_term(device, hexagon.with("bondterm only\nbond -3 -2 200 1.4"), 2, 6);
  check_term(device, hexagon.with("angleterm only\nangle -1 2 3 40 115"), harmonic(40, 5), 6);
  check_term(device, hexagon.with("angleterm only\nanglef -1 2 3 4 0 1"), 4, 6);
}

TEST_CASE("Missing and meaningless valence records are refused", "[valence]") {
  const Specimen bonded = chain(bonds);
  check_refused(bonded, "missing angle parameters for classes 1 2 3: atom 1");
  check_refused(chain(std::string(bonds) + angles),
                "missing torsion parameters for classes 1 2 3 4");
  check_refused(pyramid("opbend 2 1 0 0 10\nopbendterm only", 0), "missing opbend parameters");
  check_refused(bonded.with("bondterm only\nbond 1 2 100"), "input.key:2");
  check_refused(bonded.with("bondterm only\nbond -1 -3 100 1"), "have no such term");
  check_refused(bonded.with("pitorsterm only\npitors -2 -3 1"), "expected atom classes");
  check_refused(bonded.with("bondterm only\nbond5 1 2 100 1"), "need bond3 records");
  check_refused(bonded.with("torsionterm only\ntorsion 1 2 3 4 1 0 7"), "periodicity from 1 to 6");
  check_refused(bonded.with("angleterm only\nanglef 1 2 3 9 30 0"), "periodicity");

  const Specimen amide = solvated_amide();
  check_refused(amide.with(corner_map("LEU", 1, 2, 3, 4)), "this residue");
  const std::string grid = "tortors 1 4 6 9 10 2 2\n";
  check_refused(amide.with(grid + "0 0 1 0 90 2 90 0 3\n0 0 4"), "given twice");
  check_refused(amide.with(grid + "0 0 1 0 90 2 90 0 3\n80 90 4"), "3 different angles");
  check_refused(amide.with(grid + "0 0 1 0 360 2 360 0 1\n360 360 1"), "opposite edges differ");
}

DEVICE_TEST_CASE("A bond to a dummy atom needs no record", "[valence]") {
  const Specimen dummy =
      chain("bond 1 2 100 1.0\nbond 2 3 0 1.3").with("atom 4 4 X \"dummy\" 0 1.0 1\nbondterm only");
  check_term(device, dummy, 1, 3);
}

}  // namespace polmd::test
