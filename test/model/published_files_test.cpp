// What the parameter files and examples of the Tinker distribution ask for, in small.
#include <string>
#include <vector>

#include "model/input.hpp"
#include "model/residues.hpp"
#include "support/catch.hpp"

namespace polmd {
namespace {

/// A molecule as a tree, such as "C(HHO(H))". A * bonds its parent to the first atom.
Topology tree_of(std::string_view formula) {
  const std::string_view symbols = "?H????CNO???????S";
  Topology topology;
  std::vector<std::pair<int, int>> bonds;
  std::vector<int> parents;
  for (const char letter : formula) {
    if (letter == '(' || letter == ')') {
      letter == '(' ? parents.push_back(topology.atom_count() - 1) : parents.pop_back();
      continue;
    }
    const int atom = letter == '*' ? 0 : topology.atom_count();
    if (atom > 0 || letter == '*') {
      bonds.insert(bonds.end(), {{atom, parents.back()}, {parents.back(), atom}});
    }
    if (letter == '*') continue;
    topology.type_index.push_back(atom);
    topology.atom_types.emplace_back().element = static_cast<int>(symbols.find(letter));
  }
  topology.bonds = IndexRows::from_pairs(topology.atom_count(), bonds);
  return topology;
}

Input load_hydroxyl(const std::string& key) {
  return load_text("2\n1 O 0 0 0 1 2\n2 H 1 0 0 2\n", key,
                   "valenceterm none\natom 1 O \"\" 8 16 1\natom 2 H \"\" 1 1 1\nvdw 1 3 0.1\n"
                   "vdw 2 0 0\npolarize 1 1.5 0.39\nmultipole 1 2 -1\n0 0 1\n0\n0 0\n0 0 0\n");
}

}  // namespace

TEST_CASE("residues are named by their side chains, in any order of atoms", "[input]") {
  const auto [sides, name] = GENERATE(table<std::string, std::string>({
      {"HH", "GLY"},
      {"HC(O(H)HC(HHH))", "THR"},
      {"C(HHC(HHC(HH*)))H", "PRO"},
      {"HC(HHC(O(H)O))", "ASH"},
      {"HC(HHC(HHC(HHN(HC(N(HH)N(HH))))))", "ARG"},
      {"HC(HHC(HHC(HHC(HHN(HH)))))", ""},  // neutral lysine
      {"HC(HHC(HC(HHH)C(HHH)))", ""},      // leucine
      {"C(HHH)C(HHH)", ""},
  }));
  const Topology topology = tree_of("N(C(C" + sides + "))");
  CHECK(residue_name(topology, 0, 1, 2) == name);
  CHECK(residue_name(topology, 2, 1, 0) == name);
}

TEST_CASE("only a hydrogen with no nonbonded parameters at all needs no records", "[input]") {
  const Electrostatics term = load_hydroxyl("").system.electrostatics.value();
  CHECK(term.polarization.value().polarizabilities == std::vector{1.5, 0.0});
  CHECK_THROWS_WITH(load_hydroxyl("vdw 2 2 0.01"), ContainsSubstring("no polarize parameter"));
  CHECK_THROWS_WITH(load_hydroxyl("polarize 2 0.5"), ContainsSubstring("no multipole parameter"));
}

TEST_CASE("the symbol of an atom may hold the mark of a comment", "[input]") {
  const std::string symbol = GENERATE("C!", "C#", "C=");
  const Input input = load_hydroxyl("atom 1 1 " + symbol + " \"Carbon\" 6 12.011 1# note");
  CHECK(input.topology.atom(0).symbol == symbol);
  CHECK(input.topology.atom(0).mass == 12.011);
}

TEST_CASE("a switch that turns a lacking term on is refused where it would act", "[input]") {
  const std::string copper = "atom 1 Cu \"\" 29 63 1\n";
  CHECK_THROWS_WITH(load_hydroxyl(copper + "metalterm"), ContainsSubstring("2: error: metalterm"));
  CHECK_THROWS_WITH(load_hydroxyl("rxnfieldterm"), ContainsSubstring("1: error: rxnfieldterm"));
  CHECK_NOTHROW(load_hydroxyl(copper + "metalterm none\nrxnfieldterm none"));
  CHECK_NOTHROW(load_hydroxyl("metalterm"));
}

}  // namespace polmd
