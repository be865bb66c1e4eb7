// What the assignment of all nonbonded terms shares.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <string_view>
#include <utility>
#include <vector>

#include "model/cell.hpp"
#include "model/keywords.hpp"
#include "model/nonbonded.hpp"
#include "model/topology.hpp"

namespace polmd {

/// The keyword `name` or CUTOFF, whichever comes later, or else `absent`. Infinite for none.
double cutoff_of(const Keywords& keywords, std::string_view name, double absent, const Cell& cell);

/// The cutoff of a term without an Ewald sum if no keyword gives one.
double usual_cutoff(const Cell& cell);

/// Whether a cutoff reaches all atoms of a system without a box.
bool has_no_limit(double cutoff, const Cell& cell);

/// What the keyword `name` or TAPER asks for, whichever comes later, Å.
double asked_taper_start(const Keywords& keywords, std::string_view name, double cutoff);

/// Where a term does start to fade, Å. The cutoff if there is no taper.
double taper_start_of(const Keywords& keywords, std::string_view name, double cutoff,
                      const Cell& cell);

/// Whether a term has the long-range correction that the keyword `name` asks for.
bool corrects_tail(const Keywords& keywords, std::string_view name, bool tapered, const Cell& cell);

/// For each of the topology's atom types, the last record whose first field equals its `index`,
/// which is its type or its class. A missing record is an error.
std::vector<const Record*> record_of_each_type(const Keywords& keywords, std::string_view name,
                                               const Topology& topology, int AtomType::* index);

/// The same for each atom, which a record with minus its number overrules.
std::vector<const Record*> record_of_each_atom(const Keywords& keywords, std::string_view name,
                                               const Topology& topology, int AtomType::* index);

/// The same with null for an atom that has none.
std::vector<const Record*> find_records(const Keywords& keywords, std::string_view name,
                                        const Topology& topology, int AtomType::* index);

/// Whether any atom has such a record.
bool any_atom_has(const Keywords& keywords, std::string_view name, const Topology& topology,
                  int AtomType::* index);

/// Calls `visit(record, a, b)` in file order for every ordered pair of places in the topology's
/// atom types that the first two fields of a record name.
template <class Visit>
void for_each_type_pair(std::span<const Record> records, const Topology& topology,
                        int AtomType::* index, Visit visit) {
  const auto& types = topology.atom_types;
  for (const Record& record : records) {
    const int first = record.integer(0);
    const int second = record.integer(1);
    if (first < 0 || second < 0) throw record.error("this record cannot be given for single atoms");
    for (std::size_t a = 0; a < types.size(); ++a) {
      if (types[a].*index != first) continue;
      for (std::size_t b = 0; b < types.size(); ++b) {
        if (types[b].*index != second) continue;
        visit(record, a, b);
        visit(record, b, a);
      }
    }
  }
}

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

/// Sorts atoms by a key, such as their record and whether they belong to the ligand.
struct Species {
  std::vector<int> of_atom;
  std::vector<int> examples;  ///< the first atom of each species

  template <class KeyOf>
  Species(int atom_count, KeyOf key_of) {
    std::map<decltype(key_of(0)), int> places;
    for (int atom = 0; atom < atom_count; ++atom) {
      const auto [place, is_new] = places.try_emplace(key_of(atom), std::ssize(examples));
      if (is_new) examples.push_back(atom);
      of_atom.push_back(place->second);
    }
  }

  /// What `pair_of(atom, atom)` gives for each two species.
  template <class PairOf>
  auto tabulate(PairOf pair_of) const {
    std::vector<std::vector<decltype(pair_of(0, 0))>> rows;
    for (const int a : examples) {
      rows.emplace_back();
      for (const int b : examples) rows.back().push_back(pair_of(a, b));
    }
    return rows;
  }
};

/// A symmetric table of pair parameters in which types that behave alike share a kind.
template <class Pair>
struct KindTable {
  std::vector<int> kind_of_type;
  int kind_count = 0;
  std::vector<Pair> pairs;  ///< kind_count × kind_count

  /// From a table with a row for each type.
  explicit KindTable(const std::vector<std::vector<Pair>>& rows) {
    std::vector<std::size_t> examples;
    for (std::size_t type = 0; type < rows.size(); ++type) {
      const auto alike = std::ranges::find_if(
          examples, [&](std::size_t example) { return rows[example] == rows[type]; });
      kind_of_type.push_back(static_cast<int>(alike - examples.begin()));
      if (alike == examples.end()) examples.push_back(type);
    }
    kind_count = static_cast<int>(examples.size());
    for (const std::size_t a : examples) {
      for (const std::size_t b : examples) pairs.push_back(rows[a][b]);
    }
  }
};

}  // namespace polmd
