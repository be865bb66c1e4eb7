#include "model/residues.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

namespace polmd {
namespace {

struct SideChain {
  std::string_view residue;
  /// An element, and in brackets its further branches in alphabetical order. * closes a ring on the
  /// backbone's nitrogen.
  std::string_view formula;
};

constexpr auto side_chains = std::to_array<SideChain>({
    {"GLY", "H"},
    {"ALA", "C(HHH)"},
    {"VAL", "C(C(HHH)C(HHH)H)"},
    {"ILE", "C(C(C(HHH)HH)C(HHH)H)"},
    {"SER", "C(HHO(H))"},
    {"THR", "C(C(HHH)HO(H))"},
    {"CYS", "C(HHS(H))"},
    {"PRO", "C(C(C(*HH)HH)HH)"},
    {"ASP", "C(C(OO)HH)"},
    {"ASH", "C(C(OO(H))HH)"},
    {"ASN", "C(C(N(HH)O)HH)"},
    {"GLU", "C(C(C(OO)HH)HH)"},
    {"GLH", "C(C(C(OO(H))HH)HH)"},
    {"GLN", "C(C(C(N(HH)O)HH)HH)"},
    {"LYS", "C(C(C(C(HHN(HHH))HH)HH)HH)"},
    {"ARG", "C(C(C(HHN(C(N(HH)N(HH))H))HH)HH)"},
});

/// Of the branch that leads from `parent` to `atom`, as far as `reach` bonds.
std::string formula_of_branch(const Topology& topology, int parent, int atom, int nitrogen,
                              int reach) {
  if (atom == nitrogen) return "*";
  constexpr std::string_view symbols = "?H????CNO???????S";
  const auto element = static_cast<std::size_t>(topology.atom(atom).element);
  if (reach == 0 || element >= symbols.size() || topology.neighbors(atom).size() > 4) return "?";
  std::vector<std::string> branches;
  for (const int next : topology.neighbors(atom)) {
    if (next == parent) continue;
    branches.push_back(formula_of_branch(topology, atom, next, nitrogen, reach - 1));
  }
  std::ranges::sort(branches);
  std::string formula(1, symbols[element]);
  if (branches.empty()) return formula;
  formula += '(';
  for (const std::string& branch : branches) formula += branch;
  return formula + ')';
}

}  // namespace

std::string_view residue_name(const Topology& topology, int before, int alpha, int after) {
  constexpr int longest_chain = 7;  // bonds from arginine's α carbon to its last hydrogens
  const auto element = [&](int atom) { return topology.atom(atom).element; };
  const auto [carbon, nitrogen] =
      element(before) == 7 ? std::pair(after, before) : std::pair(before, after);
  if (element(nitrogen) != 7 || element(alpha) != 6 || element(carbon) != 6) return {};

  std::vector<std::string> sides;
  for (const int next : topology.neighbors(alpha)) {
    if (next == before || next == after) continue;
    sides.push_back(formula_of_branch(topology, alpha, next, nitrogen, longest_chain));
  }
  std::ranges::sort(sides);
  if (sides.size() != 2 || sides.back() != "H") return {};
  const auto* const found = std::ranges::find(side_chains, sides.front(), &SideChain::formula);
  return found != side_chains.end() ? found->residue : "";
}

bool is_residue_name(std::string_view name) {
  return std::ranges::count(side_chains, name, &SideChain::residue) > 0;
}

}  // namespace polmd
