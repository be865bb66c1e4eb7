#include "io/index_rows.hpp"

#include <algorithm>
#include <numeric>

namespace polmd {

IndexRows IndexRows::from_pairs(int row_count, std::span<const std::pair<int, int>> pairs) {
  // A counting sort by row, after which `ends` holds where each row ends.
  std::vector<int> ends(row_count + 1);
  for (const auto& [row, entry] : pairs) ++ends[row + 1];
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  std::vector<int> entries(pairs.size());
  for (const auto& [row, entry] : pairs) entries[ends[row]++] = entry;

  IndexRows rows;
  auto begin = entries.begin();
  for (int row = 0; row < row_count; ++row) {
    const auto end = entries.begin() + ends[row];
    std::sort(begin, end);
    std::unique_copy(begin, end, std::back_inserter(rows.entries));
    rows.end_row();
    begin = end;
  }
  return rows;
}

}  // namespace polmd
