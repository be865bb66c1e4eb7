#include "forces/molecules.hpp"
#include "model/input.hpp"
#include "support/devices.hpp"

namespace polmd::test {
namespace {

Input amide_with(const std::string& lines) {
  const Specimen specimen = solvated_amide().with(lines);
  return load_text(specimen.xyz(), specimen.key, specimen.parameters);
}

TEST_CASE("The ligand is the atoms of all LIGAND and MUTATE lines", "[alchemy]") {
  const Alchemy alchemy =
      amide_with("ligand -2 4\nligand 7 3\nmutate 1 5 5\nele-lambda 0.25\nvdw-annihilate").alchemy;
  CHECK(std::vector(alchemy.in_ligand.begin(), alchemy.in_ligand.begin() + 8) ==
        std::vector{true, true, true, true, false, false, true, false});
  CHECK(alchemy.lambdas == Lambdas{0.25, 1, 1});
  CHECK(alchemy.annihilate);
}

TEST_CASE("Lambdas without a ligand draw a warning", "[alchemy]") {
  const Input input = amide_with("vdw-lambda 0.5");
  CHECK(input.alchemy.lambdas == Lambdas{});
  CHECK_THAT(input.messages.warnings.back(), ContainsSubstring("no LIGAND line"));
}

TEST_CASE("Bad alchemical settings are refused", "[alchemy]") {
  const auto [lines, problem] = GENERATE(table<std::string, std::string>({
      {"ligand 1\nele-lambda 50", "from 0 to 1"},
      {"ligand 1\nvdw-lambda -0.1", "not negative"},
      {"ligand -1 99", "atom 99 does not exist"},
      {"ligand", "expected the numbers of atoms"},
      {"mutate 1 1 2", "lacks hybrids"},
      {"rotatable-bond 1 13", "not bonded"},
  }));
  CHECK_THROWS_WITH(amide_with(lines), ContainsSubstring(problem));
}

DEVICE_TEST_CASE("TORS-LAMBDA scales the ligand's torsions about listed bonds", "[alchemy]") {
  // A chain of five atoms has two torsions, here both with the energy 3 (1 + cos 90°).
  const Specimen chain{{{1, {1, 0, 0}, {1}},
                        {1, {0, 0, 0}, {0, 2}},
                        {1, {0, 0, 1}, {1, 3}},
                        {1, {0, 1, 1}, {2, 4}},
                        {1, {1, 1, 1}, {3}}},
                       plain_atom_types(1) + "torsion 1 1 1 1 3 0 1\n",
                       "torsionterm only\ntors-lambda 0.25\n"};
  const auto [lines, energy] = GENERATE(table<std::string, double>({
      {"ligand -1 5", 6},
      {"ligand -1 5\nrotatable-bond 3 2", 3.75},
      {"ligand -1 5\nrotatable-bond 2 3 3 4", 1.5},
      {"ligand -1 4\nrotatable-bond 2 3\nrotatable-bond 3 4", 3.75},
  }));
  CHECK_THAT(evaluate(device, chain.with(lines)).energy, WithinAbs(energy, 1e-12));
}

DEVICE_TEST_CASE("A system at other lambdas is that of a key with those lambdas", "[alchemy]") {
  const std::string common = "ligand -1 9\nrestrain-distance 1 12 2 1\n";
  const Input input = amide_with(common + "ele-lambda 0");
  const Configuration& start = input.configuration;
  Evaluator evaluator(device, input.system_at({0.5, 0.7, 1}), start, Precision::full);
  check_same(evaluator.evaluate(start.positions, start.cell.lattice()),
             evaluate(device, solvated_amide().with(common + "ele-lambda 0.5\nvdw-lambda 0.7")),
             1e-12);
}

}  // namespace
}  // namespace polmd::test
