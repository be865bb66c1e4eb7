#include "forces/pair_items.hpp"

#include <algorithm>
#include <vector>

namespace polmd {
namespace {

/// Where the list holds the neighbours of an atom.
struct Membership {
  int atom, row, member;
};

std::vector<Membership> memberships(const PairList<double>& list, const int* atom_of_slot) {
  std::vector<Membership> all;
  for (int row = 0; row < list.cluster_count; ++row) {
    const Cluster cluster = list.clusters[row];
    for (int member = 0; member < cluster.count; ++member) {
      all.push_back({atom_of_slot[cluster.slot(member)], row, member});
    }
  }
  std::ranges::sort(all, {}, &Membership::atom);
  return all;
}

template <class Entry>
void collect_pairs(const PairList<double>& list, const Rows<Entry>& rows, const int* atom_of_slot,
                   const Membership& own, std::vector<ListedPair>& pairs) {
  const int own_slot = list.clusters[own.row].slot(own.member);
  const Site<double> site = list.sites[own_slot];
  for (int place = 0; place < rows.lengths[own.row]; ++place) {
    const NearEntry entry = with_scalings(rows[own.row][place]);
    const int slot = static_cast<int>(list.format.slot(entry.pairs.word));
    if (!entry.pairs.lists(own.member) || atom_of_slot[slot] < own.atom) continue;
    const Site<double> other = list.neighbor(entry.pairs);
    const auto geometry =
        Pair<double, int>::make(other.position - site.position, true, list.cutoff_squared,
                                site.kind, other.kind, entry.scaling(own.member));
    if (geometry.inverse_distance == 0) continue;
    pairs.push_back({{own.atom, atom_of_slot[slot]},
                     {own_slot, slot},
                     geometry,
                     std::is_same_v<Entry, NearEntry>});
  }
}

}  // namespace

void list_pairs(const PairList<double>& list, const int* atom_of_slot,
                const PairEnergyOf& energy_of, const ItemVisitor& visit) {
  std::vector<ListedPair> pairs;
  for (const Membership& own : memberships(list, atom_of_slot)) {
    pairs.clear();
    collect_pairs(list, list.far, atom_of_slot, own, pairs);
    collect_pairs(list, list.near, atom_of_slot, own, pairs);
    std::ranges::sort(pairs, {}, [](const ListedPair& pair) {
      return std::pair(pair.atoms[1], pair.geometry.distance);
    });
    for (const ListedPair& pair : pairs) {
      const double energy = energy_of(pair);
      if (energy == 0) continue;
      visit({pair.atoms, {&pair.geometry.distance, 1}, energy, {}, pair.geometry.scaling});
    }
  }
}

}  // namespace polmd
