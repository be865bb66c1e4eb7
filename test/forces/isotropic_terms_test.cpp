// Van der Waals with its soft cores, partial charges and dispersion.
#include <fmt/format.h>

#include <cmath>

#include "forces/molecules.hpp"
#include "physics/units.hpp"
#include "support/devices.hpp"

namespace polmd::test {
namespace {

/// The amide and its solvent with Lennard-Jones and partial charges, which do not add up to 0.
Specimen fixed_charge_amide() {
  std::string key =
      "vdwterm only\nchargeterm\nvdwtype lennard-jones\nchg-14-scale 1.2\nchg-15-scale 0.9\n"
      "vdw14 5 2.2 0.01\nvdw14 2 0 0.3\nvdwpair 13 11 2.8 0.2\ncharge -3 0.2\n";
  for (int type = 1; type <= 13; ++type) {
    key += fmt::format("charge {0} {1}\nvdw {0} {2} 0.05\n", type, 0.5 * std::sin(2 * type),
                       2 + 0.05 * type);
  }
  return solvated_amide().with(key);
}

/// The same with dispersion, whose exponents are equal, close and far apart.
Specimen dispersive_amide() {
  std::string key = "dispersionterm only\ndisp-14-scale 0.4\ndispersion -2 9 3.00005\n";
  for (int type = 1; type <= 13; ++type) {
    key += fmt::format("dispersion {} {} {}\n", type, 3 + type, 3 + 0.2 * type * (type % 2));
  }
  return solvated_amide().with(key);
}

constexpr const char* softened = "ligand -1 10\nvdw-lambda 0.6\nele-lambda 0.7";

double energy_of_pair(Device& device, double r, const std::string& parameters,
                      const std::string& key = "") {
  return evaluate(device, {.atoms = {{1, {}}, {2, r * Vec3d{0.6, 0, 0.8}}},
                           .parameters = plain_atom_types(2) + parameters,
                           .key = key})
      .energy;
}

}  // namespace

DEVICE_TEST_CASE("Van der Waals pairs have the energy of their formula", "[forces][isotropic]") {
  const std::string spheres = "vdw 1 1.5 0.2\nvdw 2 2.5 0.05\n";
  const double x = GENERATE(0.01, 0.9, 1.4);
  const double lambda = GENERATE(1.0, 0.4, 0.0);
  CAPTURE(x, lambda);
  const std::string key = fmt::format("ligand 2\nvdw-lambda {}\n", lambda);

  const double z = 2 * std::pow(x, 6) + (1 - lambda) / 2;
  CHECK_THAT(energy_of_pair(device, 4 * x, spheres, key),
             WithinRel(4 * lambda * 0.1 * (1 / z - 1) / z, 1e-11));
  const double alpha = 0.7 * std::pow(1 - lambda, 2);
  CHECK_THAT(
      energy_of_pair(device, 4 * x, spheres, key + "vdwtype buffered-14-7"),
      WithinRel(std::pow(lambda, 5) * 0.1 * std::pow(1.07, 7) / (alpha + std::pow(x + 0.07, 7)) *
                    (1.12 / (alpha + std::pow(x, 7) + 0.12) - 2),
                1e-11));
}

DEVICE_TEST_CASE("Pairs within the ligand fade only if it is annihilated", "[forces][isotropic]") {
  const std::string spheres = "vdw 1 2 0.1\nvdw 2 2 0.1\n";
  const std::string key = "ligand 1 2\nvdw-lambda 0\n";
  CHECK_THAT(energy_of_pair(device, 4, spheres, key), WithinRel(-0.1, 1e-12));
  CHECK(energy_of_pair(device, 4, spheres, key + "vdw-annihilate") == 0);
}

DEVICE_TEST_CASE("Atoms three bonds apart take their own parameters", "[forces][isotropic]") {
  const auto [key, energy] = GENERATE(table<std::string, double>({
      {"", 0.1 * (1.0 / 4096 - 2.0 / 64)},
      {"vdw14 1 3 0.4", -0.4},
      {"vdw14 1 3 0\nvdw-14-scale 2", -0.05},
      {"vdw14 1 3 0.4\nvdwpair 1 1 6 0.7", -0.7},
  }));
  CAPTURE(key);
  const Specimen chain{
      .atoms = {{1, {}, {1}}, {1, {2, 1, 0}, {0, 2}}, {1, {4, 1, 0}, {1, 3}}, {1, {6, 0, 0}, {2}}},
      .parameters = plain_atom_types(1) + "vdw 1 1.5 0.1\n",
      .key = "vdwterm only\n" + key};
  CHECK_THAT(evaluate(device, chain).energy, WithinRel(energy, 1e-12));
}

DEVICE_TEST_CASE("The corrections weigh the ligand's pairs with lambda", "[forces][isotropic]") {
  const std::string term = GENERATE("vdw", "disp");
  const Specimen specimen =
      (term == "vdw" ? fixed_charge_amide() : dispersive_amide()).with("cutoff 5").in(cube(14));
  const auto correction = [&](double lambda) {
    const Specimen at = specimen.with(fmt::format("ligand -1 10\nvdw-lambda {}", lambda));
    return evaluate(device, at.with(term + "-correction")).energy - evaluate(device, at).energy;
  };
  CHECK(correction(1) < correction(0));
  CHECK_THAT(correction(0.3), WithinRel(0.7 * correction(0) + 0.3 * correction(1), 1e-9));
}

DEVICE_TEST_CASE("Two charges follow Coulomb's law, shifted to end at the cutoff",
                 "[forces][isotropic]") {
  const std::string charges = "charge 1 0.5\ncharge 2 -2\n";
  CHECK_THAT(energy_of_pair(device, 4, charges, "dielectric 2"),
             WithinRel(-units::coulomb / 8, 1e-10));
  CHECK_THAT(energy_of_pair(device, 4, charges, "ligand 1\nele-lambda 0.5\ncutoff 5\ntruncate"),
             WithinRel(-units::coulomb / 8, 1e-10));
  const std::string range = "charge-cutoff 10\ncharge-taper 6";
  CHECK_THAT(energy_of_pair(device, 4, charges, range), WithinRel(-units::coulomb / 8, 1e-12));
  CHECK_THAT(energy_of_pair(device, 8, charges, range),
             WithinRel(-units::coulomb * (1.0 / 6 - 0.1) * 51.5 / 64 / 9.3, 1e-12));
  CHECK_THAT(energy_of_pair(device, 9.9999, charges, range), WithinAbs(0, 1e-10));
}

DEVICE_TEST_CASE("Dispersion is damped by the overlap of two densities", "[forces][isotropic]") {
  constexpr double x = 4 * 1.5;
  const double damping =
      1 - polynomial(x, 1, 1, 1.0 / 2, 17.0 / 96, 5.0 / 96, 1.0 / 96) * std::exp(-x);
  const std::string atoms = "dispersion 1 5 4\ndispersion 2 7 4\n";
  const double energy = -35 * damping * damping / std::pow(1.5, 6);
  CHECK_THAT(energy_of_pair(device, 1.5, atoms), WithinRel(energy, 1e-12));
  CHECK_THAT(energy_of_pair(device, 1.5, atoms, "ligand 1\nvdw-lambda 0.5"),
             WithinRel(energy / 16 / std::sqrt(1.125), 1e-12));
}

DEVICE_TEST_CASE("Ewald sums give the lattice sums of rock salt", "[forces][isotropic]") {
  constexpr double spacing = 8;
  Specimen salt{.atoms = {},
                .parameters = plain_atom_types(2) +
                              "charge 1 1\ncharge 2 -1\ndispersion 1 1 9\ndispersion 2 1 9\n",
                .key =
                    "ewald\ndewald\ncutoff 15\npme-order 8\ndpme-order 8\npme-grid 32\n"
                    "dpme-grid 32\n"};
  for (int corner = 0; corner < 8; ++corner) {
    const Vec3i place{corner % 2, corner / 2 % 2, corner / 4};
    salt.atoms.push_back({1 + (place.x + place.y + place.z) % 2, spacing * convert<double>(place)});
  }
  const Evaluation result = evaluate(device, salt.in(cube(2 * spacing)));
  // Madelung's constant, and Σ 1/n⁶ over the simple cubic lattice.
  CHECK_THAT(part(result, Term::charge).energy,
             WithinRel(-4 * 1.7475645946 * units::coulomb / spacing, 1e-6));
  CHECK_THAT(part(result, Term::dispersion).energy,
             WithinRel(-4 * 8.40192397 / std::pow(spacing, 6), 1e-5));
}

DEVICE_TEST_CASE("Charges and dispersion do not depend on the Ewald coefficient",
                 "[forces][isotropic]") {
  const Cell cell = GENERATE(triclinic(10), cube(12, CellShape::octahedron));
  const Specimen specimen = GENERATE(fixed_charge_amide(), dispersive_amide())
                                .with("ewald\ndewald\ncutoff 9\npme-order 10\ndpme-order 10")
                                .with("pme-grid 36\ndpme-grid 36")
                                .in(cell);
  check_same(evaluate(device, specimen.with("ewald-alpha 0.48\ndewald-alpha 0.48")),
             evaluate(device, specimen.with("ewald-alpha 0.6\ndewald-alpha 0.6")), 1e-5);
}

DEVICE_TEST_CASE("One pass over van der Waals and charges gives what two do",
                 "[forces][isotropic]") {
  const Specimen both = fixed_charge_amide()
                            .with("ewald\newald-cutoff 4\newald-alpha 0.3\nvdw-cutoff 6")
                            .with(GENERATE("vdw-correction", softened))
                            .in(triclinic(10));
  Evaluation sum = evaluate(device, both.with("vdwterm none"));
  const Evaluation other = evaluate(device, both.with("chargeterm none"));
  const Evaluation fused = evaluate(device, both);
  CHECK_THAT(part(fused, Term::charge).energy, WithinAbs(sum.energy, 1e-10));
  CHECK_THAT(part(fused, Term::van_der_waals).energy, WithinAbs(other.energy, 1e-10));
  CHECK(part(fused, Term::charge).interactions == part(sum, Term::charge).interactions);
  sum.energy += other.energy;
  sum.virial += other.virial;
  for (std::size_t atom = 0; atom < sum.gradient.size(); ++atom) {
    sum.gradient[atom] += other.gradient[atom];
  }
  check_same(fused, sum, 1e-10);
}

DEVICE_TEST_CASE("Isotropic terms have the derivatives of their energy, in both precisions",
                 "[forces][isotropic]") {
  const auto [key, cell] = GENERATE(table<std::string, Cell>({
      {"", {}},
      {"cutoff 4.8\ntaper 0.6", {}},
      {"cutoff 8.5", triclinic(8)},
      {"ewald\ndewald\ncutoff 5", cube(12, CellShape::octahedron)},
      {"ewald\ndewald\ncutoff 5\npme-order 4\ndpme-order 6", triclinic(10)},
  }));
  const std::string ligand = GENERATE("", softened);
  CAPTURE(key, ligand);
  for (const Specimen& model :
       {fixed_charge_amide(), dispersive_amide(), solvated_amide().with("vdwterm only")}) {
    const Specimen specimen = model.with(key).with(ligand).in(cell);
    check_derivatives(device, specimen);
    check_same(Trial(device, specimen, Precision::mixed).evaluate(), evaluate(device, specimen),
               2e-3);
  }
}

DEVICE_TEST_CASE("A decoupled atom may pass through another in mixed precision",
                 "[forces][isotropic]") {
  const Specimen pair{.atoms = {{1, {}}, {2, {0.02, 0.01, 0}}},
                      .parameters = plain_atom_types(2) +
                                    "vdw 1 2 0.1\nvdw 2 2 0.1\ncharge 1 1\ncharge 2 -1\n"
                                    "dispersion 1 20 4\ndispersion 2 15 3\n",
                      .key = "ewald\ndewald\nligand 1\nvdw-lambda 0\nele-lambda 0\n",
                      .cell = cube(20)};
  check_same(Trial(device, pair, Precision::mixed).evaluate(), evaluate(device, pair), 1e-3);
}

}  // namespace polmd::test
