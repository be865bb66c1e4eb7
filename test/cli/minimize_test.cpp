#include <fmt/format.h>

#include "cli/printed.hpp"
#include "support/devices.hpp"

namespace polmd::test {
namespace {

const std::string command = "minimize system.xyz params.key ";

/// Two waters, the second a copy of the first that is moved by (x, y, z).
std::string water_pair(double x, double y, double z) {
  return fmt::format(
      "6 Two waters\n1 O 0 0 0 1 2 3\n2 H 0.96 0 0 2 1\n3 H -0.24 0.93 0 2 1\n"
      "4 O {0} {1} {2} 1 5 6\n5 H {3} {1} {2} 2 4\n6 H {4} {5} {2} 2 4\n",
      x, y, z, x + 0.96, x - 0.24, y + 0.93);
}

}  // namespace

TEST_CASE("minimize prints what drivers parse, and writes the next version", "[cli][minimize]") {
  const Example dimer("water-dimer");
  const std::string original = dimer.read("system.xyz");
  const std::string output = dimer.run(command + "0.1");
  CHECK_THAT(output, ContainsSubstring(R"(
 Limited Memory BFGS Quasi-Newton Optimization :

 QN Iter     F Value      G RMS      F Move   X Move   Angle  FG Call  Comment

     0  )") && ContainsSubstring(R"(   SmallGrad

 LBFGS  --  Normal Termination due to SmallGrad

 Final Function Value : )"));
  const double energy = number_after("Final Function Value :", output);
  CHECK(numbers_after("", lines_with("   SmallGrad", output).at(0)).at(1) == energy);
  CHECK(number_after("Final RMS Gradient :", output) <= 0.1);
  CHECK_THAT(number_after("Total Potential Energy :", dimer.run("analyze system.xyz_2 params.key")),
             WithinAbs(energy, 2e-4));

  dimer.run(command + "0.1");
  CHECK(dimer.read("system.xyz_3") == dimer.read("system.xyz_2"));
  CHECK(dimer.read("system.xyz") == original);
}

DEVICE_TEST_CASE("minimize goes on in double, to a file that meets the goal", "[cli][minimize]") {
  const Example dimer("water-dimer", "polar-eps 0.01\n");
  CHECK_THAT(dimer.run(command + "0.0001 --device " + device_name),
             ContainsSubstring("Continuing in double precision") &&
                 ContainsSubstring("Normal Termination"));
  dimer.write("params.key", dimer.read("params.key") + "polar-eps 1e-10\ndigits 8\n");
  const std::string output = dimer.run("testgrad system.xyz_2 params.key Y N");
  CHECK(number_after("RMS Gradient over All Atoms", output) < 1.1e-4);
  // Ren and Ponder give 4.96 kcal/mol for the binding of this model's dimer.
  CHECK_THAT(number_after("Total Potential Energy :", output), WithinAbs(-4.96, 0.1));
}

DEVICE_TEST_CASE("minimize parts molecules that overlap", "[cli][minimize]") {
  const Example dimer("water-dimer");
  dimer.write("system.xyz", GENERATE(water_pair(0.05, 0.03, 0.08),   // every atom on its twin
                                     water_pair(1.0, 0.05, 0.08),    // oxygen on hydrogen
                                     water_pair(1.2, -0.93, 0.1)));  // hydrogen on hydrogen
  const std::string output = dimer.run(command + "--device " + device_name);
  CHECK_THAT(output,
             ContainsSubstring("Relaxing overlaps") && ContainsSubstring("Normal Termination"));
  const double energy = number_after("Final Function Value :", output);
  CHECK(energy > -5.1);
  CHECK(energy < 0);
}

TEST_CASE("minimize follows MAXITER, PRINTOUT and NOVERSION", "[cli][minimize]") {
  const Example dimer("water-dimer", "maxiter 5\nprintout 2\nwriteout 2\nnoversion\n");
  const std::string output = dimer.run(command);
  CHECK_THAT(output, ContainsSubstring("Incomplete Convergence due to IterLimit"));
  for (int row = 0; row <= 6; ++row) {
    const bool printed = output.find(fmt::format("\n{:6} ", row)) != std::string::npos;
    CHECK(printed == (row == 0 || row == 2 || row == 4 || row == 5));
  }
  CHECK_FALSE(dimer.has("system.xyz_2"));
  CHECK_THAT(number_after("Total Potential Energy :", dimer.run("analyze system.xyz params.key")),
             WithinAbs(number_after("Final Function Value :", output), 2e-4));
}

TEST_CASE("minimize wraps molecules only with WRAP-COORDS", "[cli][minimize]") {
  const bool wrap = GENERATE(false, true);
  const Example argon("argon", wrap ? "wrap-coords\n" : "");
  argon.write("system.xyz", "2 Argon\n20 20 20 90 90 90\n1 Ar 41 0 0 118\n2 Ar 45 0 0 118\n");
  argon.run(command);
  CHECK_THAT(number_after("1  Ar", argon.read("system.xyz_2")), WithinAbs(wrap ? 1.1 : 41.1, 0.05));
}

TEST_CASE("A goal below all rounding ends the minimization, with a structure", "[cli][minimize]") {
  const Example dimer("water-dimer");
  const std::string output = dimer.run(command + "1e-30");
  CHECK_THAT(output, ContainsSubstring("Incomplete Convergence due to NoProgress"));
  CHECK(number_after("Final RMS Gradient :", output) < 1e-6);
  CHECK(dimer.has("system.xyz_2"));
}

TEST_CASE("minimize writes no result for a model whose dipoles diverge", "[cli][minimize]") {
  const Example dimer("water-dimer", "polarize 1 5.0 39.0 2\npolarize 2 5.0 39.0 1\n");
  CHECK_THAT(dimer.refusal(command), ContainsSubstring("dipoles"));
  CHECK(dimer.has("system.err"));
  CHECK_FALSE(dimer.has("system.xyz_2"));
}

}  // namespace polmd::test
