// Every gradient and virial is the derivative of its energy.
#include "forces/molecules.hpp"
#include "support/devices.hpp"

namespace polmd::test {

DEVICE_TEST_CASE("Each valence term has the derivatives of its energy", "[forces][valence]") {
  const std::string key = GENERATE(
      "bondterm only", "bondterm only\nbondtype morse", "angleterm only", "strbndterm only",
      "ureybradterm only", "opbendterm only", "opbendterm only\nopbendtype allinger",
      "impropterm only", "imptorterm only", "torsionterm only", "pitorsterm only",
      "strtorterm only", "angtorterm only", "tortorterm only", "valenceterm only");
  CAPTURE(key);
  check_derivatives(device, solvated_amide().with(key));
}

DEVICE_TEST_CASE("The van der Waals term has the derivatives of its energy", "[forces]") {
  const Specimen gas = solvated_amide().with("vdwterm only");
  const Specimen tapered = gas.with("vdw-cutoff 4.8\nvdw-taper 0.6");
  SECTION("without a cutoff") {
    check_derivatives(device, gas);
  }
  SECTION("with a taper") {
    check_derivatives(device, tapered);
  }
  SECTION("in an octahedron") {
    check_derivatives(device, tapered.in(cube(11.5, CellShape::octahedron)));
  }
  SECTION("with a cutoff beyond the cell") {
    check_derivatives(device, gas.with("vdw-cutoff 9").in(triclinic(8)));
  }
}

DEVICE_TEST_CASE("Electrostatics in the gas has the derivatives of its energy", "[forces]") {
  const std::string key =
      GENERATE("multipoleterm only", "polarizeterm only", "polarizeterm only\npolarization direct",
               "polarizeterm only\nmutual-11-scale 0.4\nmutual-12-scale 0.7",
               "polarizeterm only\ndirect-11-scale 0.2\ndirect-12-scale 0.6", "nonbondterm only",
               "nonbondterm only\nmpole-cutoff 4.2");
  CAPTURE(key);
  SECTION("two sets of dipoles") {
    check_derivatives(device, solvated_amide().with(key));
  }
  SECTION("one set of dipoles") {
    check_derivatives(device, hydrated_ion().with(key));
  }
}

DEVICE_TEST_CASE("Ewald sums have the derivatives of their energy in any cell", "[forces]") {
  const Cell cell = GENERATE(cube(10.5), triclinic(8), cube(12, CellShape::octahedron));
  CAPTURE(cell.lengths.x);
  check_derivatives(device, solvated_amide().with("ewald\ncutoff 5").in(cell));
}

DEVICE_TEST_CASE("Each variant of the Ewald sum has the derivatives of its energy", "[forces]") {
  const std::string key =
      GENERATE("multipoleterm only", "polarizeterm only", "polarization direct",
               "mutual-11-scale 0.4", "pewald-alpha 0.6\npme-order 6\nppme-order 4");
  CAPTURE(key);
  const Specimen specimen = GENERATE(solvated_amide(), hydrated_ion());
  CAPTURE(specimen.atoms.size());
  check_derivatives(device, specimen.with("ewald\ncutoff 5\n" + key).in(triclinic(11)));
}

DEVICE_TEST_CASE("A plain cutoff beyond half the cell has the derivatives of its energy",
                 "[forces]") {
  check_derivatives(device, solvated_amide().with("cutoff 8.5").in(triclinic(8)));
}

DEVICE_TEST_CASE("Bonds through the cell wall have the derivatives of their energy", "[forces]") {
  const std::string key = GENERATE("valenceterm only", "cutoff 6", "ewald\ncutoff 6");
  CAPTURE(key);
  check_derivatives(device, polymer(4).with(key));
}

}  // namespace polmd::test
