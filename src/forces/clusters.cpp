#include "forces/clusters.hpp"

#include <algorithm>

namespace polmd {

std::vector<ClusterAtoms> form_clusters(const IndexRows& bonds) {
  std::vector<ClusterAtoms> clusters;
  std::vector<bool> taken(bonds.size());
  const auto is_end = [&](int atom) { return bonds[atom].size() == 1; };
  const auto take = [&](int atom) {
    ClusterAtoms& cluster = clusters.back();
    if (taken[atom] || cluster.count == cluster_size) return;
    cluster.atoms[cluster.count++] = atom;
    taken[atom] = true;
  };
  // Bonds to hydrogen are the shortest, so an atom first takes the ends of chains beside it.
  const auto take_with_ends = [&](int atom) {
    take(atom);
    for (const int neighbor : bonds[atom]) {
      if (is_end(neighbor)) take(neighbor);
    }
  };
  const auto begin_at = [&](int atom) {
    if (taken[atom]) return;
    clusters.emplace_back();
    take_with_ends(atom);
    for (const int neighbor : bonds[atom]) take_with_ends(neighbor);
  };

  for (int atom = 0; atom < bonds.size(); ++atom) {
    if (std::ranges::count_if(bonds[atom], is_end) >= cluster_size - 1) begin_at(atom);
  }
  for (int atom = 0; atom < bonds.size(); ++atom) {
    if (!is_end(atom)) begin_at(atom);
  }
  // What is left, such as the third hydrogen of a methyl, pairs up with others like it.
  for (int atom = 0; atom < bonds.size(); ++atom) {
    if (taken[atom]) continue;
    begin_at(atom);
    for (const int second : bonds[bonds[atom].front()]) {
      for (const int third : bonds[second]) take_with_ends(third);
    }
  }
  return clusters;
}

}  // namespace polmd
