#include "model/four_site_water.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "model/keyword_values.hpp"
#include "model/valence_chains.hpp"

namespace polmd {

std::vector<MasslessSite> assign_massless_sites(const Keywords& keywords,
                                                const Topology& topology) {
  const auto freezes_water = [](const Record& line) { return choice_value(line).word == "water"; };
  if (std::ranges::count(topology.atom_types, 0, &AtomType::mass) == 0 ||
      std::ranges::none_of(keywords.records("freeze"), freezes_water)) {
    return {};
  }
  ChainParameters chains(keywords, topology);
  std::vector<MasslessSite> sites;
  for (int oxygen = 0; oxygen < topology.atom_count(); ++oxygen) {
    const auto ends = topology.neighbors(oxygen);
    if (topology.atom(oxygen).element != 8 || ends.size() != 3 ||
        topology.molecules[topology.molecule_index[oxygen]].size() != 4) {
      continue;
    }
    std::array atoms{ends[0], ends[1], ends[2]};
    std::ranges::sort(atoms, {}, [&](int atom) { return topology.atom(atom).mass; });
    const auto [site, first, second] = atoms;
    const auto is_hydrogen = [&](int atom) { return topology.atom(atom).element == 1; };
    if (topology.atom(site).mass != 0 || !is_hydrogen(first) || !is_hydrogen(second)) continue;
    const double to_middle =
        chains.rest_length(oxygen, first) * std::cos(chains.rest_angle(first, oxygen, second) / 2);
    sites.push_back({site, {oxygen, first, second}, chains.rest_length(oxygen, site) / to_middle});
  }
  return sites;
}

}  // namespace polmd
