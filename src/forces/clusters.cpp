#include "forces/clusters.hpp"

#include <algorithm>
#include <utility>

namespace polmd {
namespace {

class ClusterBuilder {
 public:
  explicit ClusterBuilder(const IndexRows& bonds) : bonds_(bonds), taken_(bonds.size()) {}

  std::vector<ClusterAtoms> build() && {
    for (int atom = 0; atom < bonds_.size(); ++atom) {
      const auto ends =
          std::ranges::count_if(bonds_[atom], [this](int other) { return is_end(other); });
      if (ends >= cluster_size - 1) begin_at(atom);
    }
    for (int atom = 0; atom < bonds_.size(); ++atom) {
      if (!is_end(atom)) begin_at(atom);
    }
    for (int atom = 0; atom < bonds_.size(); ++atom) {
      if (!taken_[atom]) begin_at_leftover(atom);
    }
    return std::move(clusters_);
  }

 private:
  bool is_end(int atom) const { return bonds_[atom].size() == 1; }

  void take(int atom) {
    ClusterAtoms& cluster = clusters_.back();
    if (taken_[atom] || cluster.count == cluster_size) return;
    cluster.atoms[cluster.count++] = atom;
    taken_[atom] = true;
  }

  /// Bonds to hydrogen are the shortest, so an atom first takes the ends of chains beside it.
  void take_with_ends(int atom) {
    take(atom);
    for (const int neighbor : bonds_[atom]) {
      if (is_end(neighbor)) take(neighbor);
    }
  }

  void begin_at(int atom) {
    if (taken_[atom]) return;
    clusters_.emplace_back();
    take_with_ends(atom);
    for (const int neighbor : bonds_[atom]) take_with_ends(neighbor);
  }

  /// An end that is left, such as the third hydrogen of a methyl, pairs up with others like it.
  void begin_at_leftover(int atom) {
    begin_at(atom);
    for (const int second : bonds_[bonds_[atom].front()]) {
      for (const int third : bonds_[second]) take_with_ends(third);
    }
  }

  const IndexRows& bonds_;
  std::vector<bool> taken_;
  std::vector<ClusterAtoms> clusters_;
};

}  // namespace

std::vector<ClusterAtoms> form_clusters(const IndexRows& bonds) {
  return ClusterBuilder(bonds).build();
}

}  // namespace polmd
