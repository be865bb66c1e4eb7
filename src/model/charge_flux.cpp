#include "model/charge_flux.hpp"

#include <algorithm>

#include "model/valence_assignment.hpp"

namespace polmd {

InteractionList<ChargeFlux> assign_charge_flux(const Keywords& keywords, const Topology& topology,
                                               const Alchemy& alchemy) {
  InteractionList<ChargeFlux> flux;
  if (!keywords.term_on("chgflxterm") || (!keywords.has("bndcflux") && !keywords.has("angcflux"))) {
    return flux;
  }
  const RecordTable<2> bonds(keywords, by_class_only({"bndcflux", 1, 1}));
  const RecordTable<3> angles(keywords, by_class_only({"angcflux", 1, 4}));
  ChainParameters chains(keywords, topology);
  ListBuilder<ChargeFlux> list(flux);

  // Turns the atoms to the order of their record's classes. Of several records, the last holds.
  const auto find = [&](const auto& table, auto& atoms) -> const Constants* {
    const auto entries = table.all(classes_of(topology, atoms));
    if (entries.empty()) return nullptr;
    const auto entry = std::ranges::max_element(
        entries, {}, [](const Constants& constants) { return constants.record->order; });
    if (entry->classes != classes_of(topology, atoms)) atoms = reversed(atoms);
    return &*entry;
  };
  const auto scale = [&](const auto& atoms) {
    const bool inside =
        std::ranges::all_of(atoms, [&](int atom) { return alchemy.in_ligand[atom]; });
    return inside ? alchemy.lambdas.electrostatic : 1;
  };

  for_each_bond(topology, [&](Tuple<2> atoms) {
    const Constants* j = find(bonds, atoms);
    const auto [giver, taker] = atoms;
    if (j == nullptr || topology.atom(giver).atom_class == topology.atom(taker).atom_class) return;
    list.add({taker, giver, taker},
             {{chains.rest_length(giver, taker), 0, 0}, {scale(atoms) * (*j)[0], 0, 0}, {}});
  });
  for_each_angle(topology, [&](Tuple<3> atoms) {
    const Constants* j = find(angles, atoms);
    if (j == nullptr) return;
    const auto [a, b, c] = atoms;
    // Each end responds to the other end's bond.
    list.add(atoms,
             {{chains.rest_length(a, b), chains.rest_length(b, c), chains.rest_angle(a, b, c)},
              scale(atoms) * Vec3d{0, (*j)[2], (*j)[0]},
              scale(atoms) * Vec3d{(*j)[3], 0, (*j)[1]}});
  });
  return flux;
}

}  // namespace polmd
