#include "tasks/itemizer.hpp"

#include <algorithm>
#include <numeric>

namespace polmd {

std::optional<AtomEnergies> atom_energies(const ForceField& force_field, const TermEnergy& term) {
  std::vector<double> values = force_field.atom_energies(term.term);
  if (values.empty()) return std::nullopt;
  const double spread = term.energy - std::reduce(values.begin(), values.end());
  for (double& value : values) value += spread / static_cast<double>(values.size());
  return AtomEnergies{std::move(values), spread};
}

std::optional<double> intermolecular_energy(const ForceField& force_field,
                                            const std::vector<TermEnergy>& terms,
                                            const Topology& topology) {
  double sum = 0;
  const auto add = [&](const Item& item) {
    const int molecule = topology.molecule_index[item.atoms.front()];
    const auto lies_apart = [&](int atom) { return topology.molecule_index[atom] != molecule; };
    if (std::ranges::any_of(item.atoms, lies_apart)) sum += item.energy;
  };
  for (const TermEnergy& term : terms) {
    const bool bonded = term.term <= Term::torsion_torsion;
    if (!bonded && !force_field.list_items(term.term, add)) return std::nullopt;
  }
  return sum;
}

}  // namespace polmd
