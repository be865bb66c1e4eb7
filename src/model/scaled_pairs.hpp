// Finds the pairs that a term scales because few bonds lie between their atoms.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "model/keywords.hpp"
#include "model/nonbonded.hpp"
#include "model/topology.hpp"

namespace polmd {

/// Four scale factors, for neighbours `nearest` to `nearest` + 3 steps apart in some graph.
class ScaleFactors {
 public:
  /// All 1.
  ScaleFactors() = default;
  /// From the keywords `prefix`-1n-`suffix`, where n counts from `nearest` + 1.
  ScaleFactors(const Keywords& keywords, std::string_view prefix, std::string_view suffix,
               int nearest);

  double at(int steps) const { return steps <= reach_ ? factors_.at(steps) : 1; }
  /// The most steps at which a factor is not 1; −1 if there is none.
  int reach() const { return reach_; }

 private:
  std::array<double, 5> factors_{1, 1, 1, 1, 1};
  int reach_ = -1;
};

/// Builds `ScaledPairs` atom by atom.
template <class Scales>
class ScaledPairsBuilder {
 public:
  explicit ScaledPairsBuilder(const Scales& unscaled) : pairs_{{{0}, {}, {}}, {unscaled}} {}

  /// A pair that turns out not to be scaled is left out.
  void add(int partner, const Scales& scales) {
    const auto kind = std::ranges::find(pairs_.scales, scales) - pairs_.scales.begin();
    if (kind == std::ssize(pairs_.scales)) pairs_.scales.push_back(scales);
    if (kind > 0) row_.emplace_back(partner, static_cast<std::uint8_t>(kind));
  }

  void end_atom() {
    std::ranges::sort(row_);
    for (const auto& [partner, kind] : row_) {
      pairs_.partners.push_back(partner);
      pairs_.kinds.push_back(kind);
    }
    pairs_.first.push_back(static_cast<int>(pairs_.partners.size()));
    row_.clear();
  }

  ScaledPairs<Scales> finish() && { return std::move(pairs_); }

 private:
  ScaledPairs<Scales> pairs_;
  std::vector<std::pair<int, std::uint8_t>> row_;
};

/// The pairs that the keywords `prefix`-1n-SCALE scale, and all others up to `least_reach` bonds
/// apart. The kind of a pair is its number of bonds, so the lists of two terms can serve each
/// other.
ScaledPairs<double> scale_by_bonds(const Keywords& keywords, std::string_view prefix,
                                   const Topology& topology, int least_reach = 0);

}  // namespace polmd
