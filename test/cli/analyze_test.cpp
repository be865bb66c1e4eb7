#include <fmt/format.h>

#include <cmath>

#include "cli/json_output.hpp"
#include "cli/printed.hpp"
#include "support/devices.hpp"

namespace polmd::test {
namespace {

const std::string total_label = "Total Potential Energy :";

std::string argon_pair(double distance, const std::string& box = "") {
  return fmt::format("2 Argon\n{}1 Ar 0 0 0 118\n2 Ar {} 0 0 118\n", box, distance);
}

}  // namespace

DEVICE_TEST_CASE("analyze E prints Tinker's columns", "[cli][analyze]") {
  // At 3.82 Å a pair of argon atoms lies at the depth of its well.
  const std::string command = "analyze pair.xyz params.key E --device " + device_name;
  const Example argon("argon");
  argon.write("pair.xyz", argon_pair(3.82));
  argon.write("params.key", "parameters amoeba-argon\nvdwterm only\n");
  CHECK_THAT(argon.run(command), EndsWith(R"(
 Total Potential Energy :                 -0.2600 Kcal/mole

 Energy Component Breakdown :           Kcal/mole        Interactions

 Van der Waals                            -0.2600                1
)"));
  argon.write("params.key", argon.read("params.key") + "digits 8\n");
  CHECK_THAT(argon.run(command),
             EndsWith(" Van der Waals                        -0.26000000                1\n"));
}

TEST_CASE("The terms of analyze E add up to its total", "[cli][analyze]") {
  const std::string output =
      Example("water-dimer", "digits 8\n").run("analyze system.xyz params.key");
  double sum = 0;
  for (const char* term : {"Bond Stretching", "Angle Bending", "Urey-Bradley", "Van der Waals",
                           "Atomic Multipoles", "Polarization"}) {
    sum += number_after(term, output);
  }
  CHECK_THAT(sum, WithinAbs(number_after(total_label, output), 1e-7));
  CHECK(numbers_after("Bond Stretching", output).at(1) == 4);
  CHECK_THAT(output, !ContainsSubstring("Torsion"));
}

TEST_CASE("analyze M counts charges about the centre of mass", "[cli][analyze]") {
  const Example ions("salt-water");
  ions.write("pair.xyz", "2 NaCl\n1 Na+ 5 0 0 111\n2 Cl- 3 0 0 117\n");
  const std::string command = "analyze pair.xyz params.key M";
  ions.write("params.key", "parameters amoeba-ions\npolarizeterm none\n");
  CHECK_THAT(ions.run(command), ContainsSubstring(R"(
 Total Electric Charge :                  0.00000 Electrons

 Dipole Moment Magnitude :                  9.606 Debye

 Dipole X,Y,Z-Components :                  9.606        0.000        0.000

 Quadrupole Moment Tensor :  )"));

  // Induced dipoles oppose the field that causes them.
  ions.write("params.key", "parameters amoeba-ions\n");
  CHECK(number_after("Dipole Moment Magnitude :", ions.run(command)) < 9);
}

TEST_CASE("EXC-MOMENT leaves atoms out of the electric moments", "[cli][analyze]") {
  const Example ions("salt-water");
  ions.write("pair.xyz", "2 NaCl\n1 Na+ 5 0 0 111\n2 Cl- 3 0 0 117\n");
  ions.write("params.key", "parameters amoeba-ions\npolarizeterm none\nexc-moment 2\n");
  const std::string output = ions.run("analyze pair.xyz params.key M");
  CHECK(number_after("Total Electric Charge :", output) == 1);
  const double arm = 5 - number_after("Center of Mass Coordinates :", output);
  CHECK(arm > 1);
  CHECK_THAT(number_after("Dipole Moment Magnitude :", output), WithinAbs(4.8032 * arm, 1e-3));

  // An inactive atom does not count for the origin either.
  ions.write("params.key", "parameters amoeba-ions\npolarizeterm none\ninactive 2\n");
  const std::string active = ions.run("analyze pair.xyz params.key M");
  CHECK(number_after("Total Electric Charge :", active) == 1);
  CHECK(number_after("Dipole Moment Magnitude :", active) == 0);
}

DEVICE_TEST_CASE("analyze D, L and A take the energy apart", "[cli][analyze]") {
  const Example argon("argon");
  argon.write("three.xyz", "3\n1 Ar 0 0 0 118\n2 Ar 3.82 0 0 118\n3 Ar 3.82 2.4 0 118\n");
  argon.write("params.key", "parameters amoeba-argon\nvdwterm only\n");
  const auto analysis = [&](const std::string& answers) {
    return argon.run("analyze three.xyz params.key " + answers + " --device " + device_name);
  };
  const std::string details = analysis("D --precision mixed");
  CHECK_THAT(
      details,
      ContainsSubstring(
          " VDW-Hal         1-Ar       2-Ar                  3.8200    3.8200     -0.2600\n"));
  CHECK(lines_with("VDW-Hal", details).size() == 3);
  const std::vector<std::string> clashes = lines_with("VDW-Hal", analysis("L"));
  CHECK(clashes == lines_with("2-Ar       3-Ar", details));

  const double far = numbers_after("1-Ar       3-Ar", details).at(2);
  const std::vector<double> first = numbers_after("Total\n", analysis("A 1"));
  REQUIRE(first.size() == 3);
  CHECK_THAT(first[2], WithinAbs((far - 0.26) / 2, 1e-4));
}

TEST_CASE("analyze says what is in no single interaction", "[cli][analyze]") {
  const Example argon("argon");
  argon.write("pair.xyz", argon_pair(3.82, "20 20 20 90 90 90\n"));
  argon.write("params.key", "parameters amoeba-argon\nvdwterm only\nvdw-correction\ndigits 8\n");
  const std::string output = argon.run("analyze pair.xyz params.key DA");
  const double tail = number_after(total_label, output) + 0.26;
  CHECK(tail < -1e-4);
  CHECK_THAT(number_after("beyond the cutoff :", output), WithinAbs(tail, 2e-8));
  CHECK_THAT(number_after("EV includes", output), WithinAbs(tail, 2e-8));

  const Example metal("snap-metal");
  const std::string machine_learned = metal.run("analyze system.xyz params.key DA");
  CHECK_THAT(machine_learned, ContainsSubstring("Not listed: SNAP Potential") &&
                                  ContainsSubstring("SNAP         ZBL       Total"));
}

TEST_CASE("analyze V adds the pressure of an ideal gas", "[cli][analyze]") {
  const Example argon("argon");
  argon.write("pair.xyz", argon_pair(12, "30 30 30 90 90 90\n"));
  argon.write("params.key", "parameters amoeba-argon\nvdwterm only\nvdw-cutoff 9\n");
  const std::string output = argon.run("analyze pair.xyz params.key V");
  CHECK(numbers_after("Internal Virial Tensor :", output) == std::vector<double>(9));
  CHECK_THAT(output, EndsWith(" Pressure (Temp 298 K) :                    3.008 Atmospheres\n"));
  CHECK_THAT(output, !ContainsSubstring(total_label));
}

TEST_CASE("analyze takes missing letters from a pipe", "[cli][analyze]") {
  const Example dimer("water-dimer");
  dimer.write("answers", "m,e\n");
  CHECK(dimer.run("analyze system.xyz params.key <answers") ==
        dimer.run("analyze system.xyz params.key EM"));
}

TEST_CASE("Each frame of an archive is analysed as if it stood alone", "[cli][analyze]") {
  const Example argon("argon", "digits 8\n");
  const std::vector<std::string> frames{argon_pair(3.5, "20 20 20 90 90 90\n"),
                                        argon_pair(20, "24 25 26 90 80 90\n"),
                                        argon_pair(4.5, "12 12 12 90 90 90\n")};
  argon.write("run.arc", frames[0] + frames[1] + frames[2]);
  const std::string output = argon.run("analyze run.arc params.key");
  CHECK(lines_with("Analysis for Archive Structure :", output).size() == 2);
  const std::vector<std::string> totals = lines_with(total_label, output);
  REQUIRE(totals.size() == frames.size());
  for (std::size_t i = 0; i < frames.size(); ++i) {
    argon.write("one.xyz", frames[i]);
    CHECK(totals[i] == lines_with(total_label, argon.run("analyze one.xyz params.key")).at(0));
  }
}

TEST_CASE("Dipoles that diverge stop analyze and leave BASE.err", "[cli][analyze]") {
  const Example dimer("water-dimer", "polarize 1 5.0 39.0 2\npolarize 2 5.0 39.0 1\n");
  CHECK_THAT(dimer.refusal("analyze system.xyz params.key"),
             ContainsSubstring("system.xyz:1: frame 1") && ContainsSubstring("dipoles"));
  CHECK(dimer.has("system.err"));
}

DEVICE_TEST_CASE("testgrad prints two gradients that agree", "[cli][testgrad]") {
  const std::string precision = GENERATE("double", "mixed");
  const Example dimer("water-dimer");
  const std::string output = dimer.run("testgrad system.xyz params.key --device " + device_name +
                                       " --precision " + precision);
  CHECK_THAT(output, ContainsSubstring(R"(
 Cartesian Gradient Breakdown over Individual Atoms :

  Type      Atom              dE/dX       dE/dY       dE/dZ          Norm

 Anlyt         1  )"));
  for (int atom = 1; atom <= 6; ++atom) {
    const auto analytical = numbers_after(fmt::format("Anlyt{:10}", atom), output);
    const auto numerical = numbers_after(fmt::format("Numer{:10}", atom), output);
    REQUIRE(analytical.size() == 4);
    for (int i = 0; i < 4; ++i) CHECK_THAT(analytical[i], WithinAbs(numerical.at(i), 3e-4));
  }
  const double norm = number_after("Anlyt      Total Gradient Norm Value", output);
  CHECK(norm > 1);
  CHECK_THAT(number_after("Anlyt      RMS Gradient over All Atoms", output),
             WithinAbs(norm / std::sqrt(6), 1e-4));
}

TEST_CASE("testgrad reads archives as ForceBalance asks", "[cli][testgrad]") {
  const Example argon("argon");
  argon.write("params.key", "parameters amoeba-argon\n");
  argon.write("run.arc", argon_pair(3.5) + argon_pair(0.5));
  const std::string output = argon.run("testgrad run.arc -k params y n n");
  CHECK(lines_with("Cartesian Gradient Breakdown", output).size() == 2);
  CHECK_THAT(output, !ContainsSubstring("Numer"));
  // The second frame overflows the fields, and its numbers still stand apart.
  const auto row = numbers_after("Anlyt", lines_with("Anlyt         2", output).at(1));
  REQUIRE(row.size() == 5);
  CHECK(row[1] < -1e6);
}

TEST_CASE("The gradients of the terms add up to the whole", "[cli][testgrad]") {
  const JsonOutput result(
      Example("water-dimer").run("testgrad system.xyz params.key Y N Y --json"));
  const std::string component = "/analytical_kcal_mol_angstrom/1/0";
  double sum = 0;
  for (const std::string term : {"Bond Stretching", "Angle Bending", "Urey-Bradley",
                                 "Van der Waals", "Atomic Multipoles", "Polarization"}) {
    sum += result.number(fmt::format("/frames/0/terms/{}{}", term, component));
  }
  CHECK_THAT(sum, WithinAbs(result.number("/frames/0" + component), 1e-8));

  const JsonOutput alone(Example("water-dimer", "polarizeterm only\n")
                             .run("testgrad system.xyz params.key Y N --json"));
  CHECK_THAT(result.number("/frames/0/terms/Polarization" + component),
             WithinAbs(alone.number("/frames/0" + component), 1e-8));
  CHECK(alone.number("/frames/0" + component) != 0);
}

TEST_CASE("testvir prints two virials that agree", "[cli][testvir]") {
  const Example dimer("water-dimer");
  const bool periodic = GENERATE(false, true);
  if (periodic) {
    dimer.write("params.key", dimer.read("params.key") +
                                  "a-axis 12\nb-axis 13\nc-axis 14\nalpha 80\nbeta 95\ngamma 70\n"
                                  "ewald\newald-cutoff 5\nvdw-cutoff 5\n");
  }
  const std::string output = dimer.run("testvir system.xyz params.key");
  const auto analytical = numbers_after("Analytical Virial Tensor :", output);
  const auto numerical = numbers_after("Numerical Virial Tensor :", output);
  REQUIRE(analytical.size() == 9);
  for (int i = 0; i < 9; ++i) CHECK_THAT(analytical[i], WithinAbs(numerical.at(i), 2e-3));
  CHECK(lines_with("Atmospheres", output).size() == (periodic ? 2 : 0));
  if (!periodic) return;

  // W = Lᵀ ∂E/∂L
  const auto vectors = numbers_after("Lattice Vectors (Lvec) :", output);
  const auto derivatives = numbers_after("dE/dLvec Derivatives :", output);
  for (int i = 0; i < 9; ++i) {
    double sum = 0;
    for (int k = 0; k < 3; ++k) sum += vectors.at(3 * k + i / 3) * derivatives.at(3 * k + i % 3);
    CHECK_THAT(sum, WithinAbs(numerical[i], 0.02));
  }
}

}  // namespace polmd::test
