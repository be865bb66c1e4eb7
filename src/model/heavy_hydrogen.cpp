#include "model/heavy_hydrogen.hpp"

#include <algorithm>

#include "model/graph.hpp"

namespace polmd {
namespace {

/// No hydrogen gets more than an even share of what it and its siblings have with their atom.
void share_with_hydrogens(const Topology& topology, int atom, double target,
                          std::vector<double>& masses) {
  std::vector<int> hydrogens;
  double total = masses[atom];
  for (const int neighbor : topology.neighbors(atom)) {
    if (topology.atom(neighbor).element != 1) continue;
    hydrogens.push_back(neighbor);
    total += masses[neighbor];
  }
  const auto count = static_cast<double>(hydrogens.size());
  const double share = std::min(target, total / (count + 1));
  for (const int hydrogen : hydrogens) masses[hydrogen] = share;
  masses[atom] = total - count * share;
}

}  // namespace

std::vector<double> heavy_hydrogen_masses(const Topology& topology, double target) {
  std::vector<double> masses(topology.atom_count());
  for (int atom = 0; atom < topology.atom_count(); ++atom) masses[atom] = topology.atom(atom).mass;
  for (int atom = 0; atom < topology.atom_count(); ++atom) {
    if (topology.atom(atom).element > 1) share_with_hydrogens(topology, atom, target, masses);
  }
  // A methyl group is still too light, and draws on the nearest atom that can spare the mass.
  Neighborhood near(topology.bonds, 2);
  for (int atom = 0; atom < topology.atom_count(); ++atom) {
    const double lack = target - masses[atom];
    if (lack <= 0 || masses[atom] == 0) continue;
    const auto others = near.move_to(atom).subspan(1);
    const auto donor =
        std::ranges::find_if(others, [&](int other) { return masses[other] - lack > target; });
    if (donor == others.end()) continue;
    masses[*donor] -= lack;
    masses[atom] = target;
  }
  return masses;
}

}  // namespace polmd
