// Sorts atoms into the few kinds by which a term looks up the constants of a pair.
#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <vector>

namespace polmd {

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
};

/// A table of pair parameters in which species that behave alike share a kind.
template <class Pair>
struct KindTable {
  std::vector<int> of_atom;
  int kind_count = 0;
  std::vector<Pair> pairs;  ///< kind_count × kind_count

  /// `pair_of(atom, atom)` is asked once for each two species.
  template <class PairOf>
  KindTable(const Species& species, PairOf pair_of) {
    std::vector<std::vector<Pair>> rows;
    for (const int a : species.examples) {
      rows.emplace_back();
      for (const int b : species.examples) rows.back().push_back(pair_of(a, b));
    }

    std::vector<std::size_t> distinct_rows;
    std::vector<int> kind_of_species;
    for (std::size_t row = 0; row < rows.size(); ++row) {
      const auto alike = std::ranges::find_if(
          distinct_rows, [&](std::size_t other) { return rows[other] == rows[row]; });
      kind_of_species.push_back(static_cast<int>(alike - distinct_rows.begin()));
      if (alike == distinct_rows.end()) distinct_rows.push_back(row);
    }
    of_atom.reserve(species.of_atom.size());
    for (const int index : species.of_atom) of_atom.push_back(kind_of_species[index]);
    kind_count = static_cast<int>(distinct_rows.size());
    for (const std::size_t a : distinct_rows) {
      for (const std::size_t b : distinct_rows) pairs.push_back(rows[a][b]);
    }
  }
};

}  // namespace polmd
