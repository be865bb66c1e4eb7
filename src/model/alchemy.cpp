#include "model/alchemy.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace polmd {
namespace {

std::vector<bool> read_ligand(const Keywords& keywords, int atom_count) {
  std::vector<bool> in_ligand(atom_count);
  for (const int atom : keywords.listed_atoms("ligand", atom_count)) in_ligand[atom] = true;
  for (const Record& record : keywords.records("mutate")) {
    if (record.integer(1) != record.integer(2)) {
      throw record.error("this engine lacks hybrids of two atom types",
                         "to decouple the atom, list it after LIGAND");
    }
    in_ligand[record.atom(0, atom_count)] = true;
  }
  return in_ligand;
}

}  // namespace

bool Alchemy::has_ligand() const {
  return std::ranges::find(in_ligand, true) != in_ligand.end();
}

Alchemy read_alchemy(const Keywords& keywords, int atom_count, Messages& messages) {
  Alchemy alchemy{read_ligand(keywords, atom_count), {}, keywords.has("vdw-annihilate")};
  const auto lambda = [&](std::string_view name) {
    const double value = keywords.real(name);
    if (value > 1) throw keywords.find(name)->error_at(0, "expected a number from 0 to 1");
    if (value == 1 || alchemy.has_ligand()) return value;
    messages.warn(keywords.find(name)->keyword,
                  fmt::format("{} scales nothing, since no LIGAND line lists atoms", name));
    return 1.0;
  };
  alchemy.lambdas = {lambda("ele-lambda"), lambda("vdw-lambda"), lambda("tors-lambda")};
  return alchemy;
}

}  // namespace polmd
