// Loops over threads. Work is cut into chunks of a fixed size, so that sums do not depend on the
// number of threads.
#pragma once

#include <algorithm>
#include <vector>

namespace polmd {

/// Calls body(index) for each index below the count.
template <class Body>
void parallel_for(int threads, int count, const Body& body) {
  if (count <= 1 || threads == 1) {
    for (int index = 0; index < count; ++index) body(index);
    return;
  }
  const int batch = std::max(1, count / (16 * threads));
#pragma omp parallel for num_threads(threads) schedule(dynamic, batch)
  for (int index = 0; index < count; ++index) body(index);
}

/// Calls body(begin, end) for each chunk of the items.
template <class Body>
void for_chunks(int threads, int count, int chunk, const Body& body) {
  parallel_for(threads, (count + chunk - 1) / chunk,
               [&](int index) { body(index * chunk, std::min(count, (index + 1) * chunk)); });
}

/// Merges, in order, what body(begin, end) returns for each chunk of the items.
template <class Sum, class Body>
Sum sum_chunks(int threads, int count, int chunk, const Body& body) {
  if (count <= chunk) return body(0, count);
  std::vector<Sum> parts((count + chunk - 1) / chunk);
  for_chunks(threads, count, chunk,
             [&](int begin, int end) { parts[begin / chunk] = body(begin, end); });
  Sum total{};
  for (const Sum& part : parts) total.merge(part);
  return total;
}

}  // namespace polmd
