#pragma once

#include <span>
#include <utility>
#include <vector>

namespace polmd {

/// Lists of indices, stored end to end: the neighbours of each atom, the atoms of each molecule.
struct IndexRows {
  std::vector<int> first{0};  ///< row i is entries[first[i]] … entries[first[i + 1] − 1]
  std::vector<int> entries;

  /// From (row, entry) pairs in any order. Rows come out ascending and without repeats.
  static IndexRows from_pairs(int row_count, std::span<const std::pair<int, int>> pairs);

  int size() const { return static_cast<int>(first.size()) - 1; }
  std::span<const int> operator[](int row) const {
    return {entries.data() + first[row], entries.data() + first[row + 1]};
  }
  /// Makes a row of the entries added since the last one.
  void end_row() { first.push_back(static_cast<int>(entries.size())); }

  /// The rows for which chosen(row) holds.
  template <class Chosen>
  IndexRows rows_where(const Chosen& chosen) const {
    IndexRows kept;
    for (int row = 0; row < size(); ++row) {
      if (!chosen(row)) continue;
      const std::span<const int> own = (*this)[row];
      kept.entries.insert(kept.entries.end(), own.begin(), own.end());
      kept.end_row();
    }
    return kept;
  }

  bool operator==(const IndexRows&) const = default;
};

}  // namespace polmd
