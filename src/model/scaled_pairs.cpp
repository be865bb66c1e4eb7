#include "model/scaled_pairs.hpp"

#include <span>

#include <fmt/format.h>

#include "model/graph.hpp"

namespace polmd {

ScaleFactors::ScaleFactors(const Keywords& keywords, std::string_view prefix,
                           std::string_view suffix, int nearest) {
  for (int steps = nearest; steps < nearest + 4; ++steps) {
    const double value = keywords.real(fmt::format("{}-1{}-{}", prefix, steps + 1, suffix));
    factors_.at(steps) = value > 1 ? 1 / value : value;
    if (value != 1) reach_ = steps;
  }
}

ScaledPairs<double> scale_by_bonds(const Keywords& keywords, std::string_view prefix,
                                   const Topology& topology, int least_reach) {
  const ScaleFactors factors(keywords, prefix, "scale", 1);
  Neighborhood near(topology.bonds, std::max(factors.reach(), least_reach));
  ScaledPairs<double> pairs{{{0}, {}, {}},
                            {1, factors.at(1), factors.at(2), factors.at(3), factors.at(4)}};
  for (int atom = 0; atom < topology.atom_count(); ++atom) {
    const auto partners = near.move_to(atom).subspan(1);
    const auto row = pairs.partners.insert(pairs.partners.end(), partners.begin(), partners.end());
    std::sort(row, pairs.partners.end());
    for (const int partner : std::span(row, pairs.partners.end())) {
      pairs.kinds.push_back(static_cast<std::uint8_t>(near.steps_to(partner)));
    }
    pairs.first.push_back(static_cast<int>(pairs.partners.size()));
  }
  return pairs;
}

}  // namespace polmd
