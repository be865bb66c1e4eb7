// Walks over a graph whose rows hold each node's neighbours.
#pragma once

#include <limits>
#include <span>
#include <utility>
#include <vector>

#include "io/index_rows.hpp"

namespace polmd {

struct Components {
  IndexRows members;       ///< ascending; components are in the order of their first nodes
  std::vector<int> index;  ///< for each node, its component
};

Components connected_components(const IndexRows& graph);

/// Of the nodes that links, each given in either direction, and a graph, which may be empty, join.
Components linked_components(int node_count, std::span<const std::pair<int, int>> links,
                             const IndexRows& graph);

/// Finds the nodes near one node after another, at a cost in proportion to their number.
class Neighborhood {
 public:
  /// Looks at most `reach` steps far.
  Neighborhood(const IndexRows& graph, int reach)
      : graph_(&graph), reach_(reach), steps_(graph.size(), beyond) {}

  /// Returns the nodes within reach, nearest first, so starting with `centre`.
  std::span<const int> move_to(int centre);

  /// The length of the shortest path from the centre, or `beyond`.
  int steps_to(int node) const { return steps_[node]; }

  static constexpr int beyond = std::numeric_limits<int>::max();

 private:
  const IndexRows* graph_;
  int reach_;
  std::vector<int> steps_;
  std::vector<int> found_;
};

}  // namespace polmd
