#include "model/graph.hpp"

#include <algorithm>

namespace polmd {

Components connected_components(const IndexRows& graph) {
  Components components{{}, std::vector<int>(graph.size(), -1)};
  IndexRows& members = components.members;
  Neighborhood connected(graph, Neighborhood::beyond);
  for (int first = 0; first < graph.size(); ++first) {
    if (components.index[first] >= 0) continue;
    for (const int node : connected.move_to(first)) {
      components.index[node] = members.size();
      members.entries.push_back(node);
    }
    std::sort(members.entries.begin() + members.first.back(), members.entries.end());
    members.end_row();
  }
  return components;
}

Components linked_components(int node_count, std::span<const std::pair<int, int>> links,
                             const IndexRows& graph) {
  std::vector<std::pair<int, int>> pairs;
  pairs.reserve(2 * links.size() + graph.entries.size());
  for (const auto& [a, b] : links) pairs.insert(pairs.end(), {{a, b}, {b, a}});
  for (int node = 0; node < graph.size(); ++node) {
    for (const int neighbor : graph[node]) pairs.emplace_back(node, neighbor);
  }
  return connected_components(IndexRows::from_pairs(node_count, pairs));
}

std::span<const int> Neighborhood::move_to(int centre) {
  for (const int node : found_) steps_[node] = beyond;
  found_.assign(1, centre);
  steps_[centre] = 0;
  for (std::size_t next = 0; next < found_.size() && steps_[found_[next]] < reach_; ++next) {
    const int node = found_[next];
    for (const int neighbor : (*graph_)[node]) {
      if (steps_[neighbor] != beyond) continue;
      steps_[neighbor] = steps_[node] + 1;
      found_.push_back(neighbor);
    }
  }
  return found_;
}

}  // namespace polmd
