// Torsion-torsion terms: maps over two neighbouring dihedrals.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "model/residues.hpp"
#include "model/valence_assignment.hpp"

namespace polmd {
namespace {

using Node = BicubicMap::Node;
using Axis = BicubicMap::Axis;

constexpr std::size_t size_field = 5;  // after the classes: the two sizes, then a label
constexpr std::size_t label_field = 7;
constexpr double tolerance = 1e-6;

/// Sets `slope` along one line of the grid to that of the cubic spline through `value`, which is
/// periodic or else has no curvature at its ends.
template <class Line>
void fit_spline(const Axis& axis, bool periodic, const Line& node, double Node::* value,
                double Node::* slope) {
  // The curvature is continuous where Σ (2 m + m′ − 3 secant)/width = 0 over a knot's intervals,
  // with m′ the slope at their far ends. Each Gauss-Seidel sweep at least halves the error.
  constexpr int sweeps = 56;
  const int intervals = axis.count - 1;
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    for (int knot = 0; knot < axis.count; ++knot) {
      double sum = 0;
      double weights = 0;
      for (const int side : {0, 1}) {
        const int low = periodic ? (knot - 1 + side + intervals) % intervals : knot - 1 + side;
        if (low < 0 || low == intervals) continue;
        const double weight = 1 / (axis.knots[low + 1] - axis.knots[low]);
        const double secant = weight * (node(low + 1).*value - node(low).*value);
        sum += weight * (3 * secant - node(low + side).*slope);
        weights += weight;
      }
      node(knot).*slope = sum / (2 * weights);
    }
  }
}

/// The distinct values in one column of the record's triples.
Axis read_axis(const Record& record, std::size_t column) {
  std::set<double> angles;
  for (std::size_t i = column; i < record.continuation.size(); i += 3) {
    angles.insert(record.continuation[i] / units::degrees);
  }
  const int count = record.integer(size_field + column);
  if (count < 2 || count > BicubicMap::most_knots) {
    throw record.error_at(size_field + column,
                          fmt::format("expected 2 to {} grid points", BicubicMap::most_knots));
  }
  if (std::ssize(angles) != count) {
    throw record.error_at(size_field + column,
                          fmt::format("the grid has {} different angles here", angles.size()));
  }
  Axis axis{count, {}};
  std::ranges::copy(angles, axis.knots.begin());
  return axis;
}

std::size_t knot_of(const Axis& axis, double degrees) {
  return std::ranges::find(axis.knots, degrees / units::degrees) - axis.knots.begin();
}

bool spans_a_turn(const Axis& axis) {
  return std::abs((axis.knots[axis.count - 1] - axis.knots[0]) * units::degrees - 360) < tolerance;
}

BicubicMap read_map(const Record& record, double unit) {
  BicubicMap map{read_axis(record, 0), read_axis(record, 1), {}};
  const std::vector<double>& triples = record.continuation;
  std::set<const Node*> given;
  for (std::size_t i = 0; i < triples.size(); i += 3) {
    Node& node = map.nodes[knot_of(map.x_axis, triples[i])][knot_of(map.y_axis, triples[i + 1])];
    if (!given.insert(&node).second) {
      throw record.error(fmt::format("the point {} {} is given twice", triples[i], triples[i + 1]));
    }
    node.value = unit * triples[i + 2];
  }

  const bool periodic = spans_a_turn(map.x_axis) && spans_a_turn(map.y_axis);
  const auto fit = [&](const Axis& axis, const auto& line, double Node::* value,
                       double Node::* slope) {
    const double step = line(axis.count - 1).value - line(0).value;
    if (periodic && std::abs(step) > tolerance * std::abs(unit)) {
      throw record.error("the grid spans 360° both ways, but its opposite edges differ");
    }
    fit_spline(axis, periodic, line, value, slope);
  };
  for (int j = 0; j < map.y_axis.count; ++j) {
    const auto line = [&](int i) -> Node& { return map.nodes[i][j]; };
    fit(map.x_axis, line, &Node::value, &Node::along_x);
  }
  for (int i = 0; i < map.x_axis.count; ++i) {
    const auto line = [&](int j) -> Node& { return map.nodes[i][j]; };
    fit(map.y_axis, line, &Node::value, &Node::along_y);
    fit(map.y_axis, line, &Node::along_x, &Node::along_both);
  }
  return map;
}

/// The side group that decides the hand of a chain's middle atom; that atom itself if none does.
int side_group(const Topology& topology, const Tuple<5>& chain) {
  const int middle = chain[2];
  if (topology.neighbors(middle).size() != 4) return middle;
  const std::vector<int> sides =
      neighbors_outside(topology, middle, std::span(chain).subspan(1, 3));
  const auto priority = [&](int atom) {
    return std::pair{topology.atom(atom).element, topology.atom(atom).type};
  };
  if (priority(sides[0]) == priority(sides[1])) return middle;
  return std::ranges::max(sides, {}, priority);
}

using MapEntry = RecordTable<5>::Entry;

/// The first map with this label; null if there is none.
const MapEntry* labelled_map(std::span<const MapEntry> entries, std::string_view wanted) {
  const MapEntry* found = nullptr;
  for (const MapEntry& entry : entries) {
    const Record& record = *entry.record;
    const std::string_view label =
        record.size() > label_field ? record.field(label_field).text : "";
    if (label == wanted && found == nullptr) found = &entry;
    // ff19SB has a map for LYN, which Tinker never applies, as it knows that residue as LYD.
    if (label.empty() || label == "LYN" || is_residue_name(label)) continue;
    throw record.error_at(label_field, "this engine does not recognize this residue");
  }
  return found;
}

}  // namespace

void assign_torsion_torsions(const Assignment& job) {
  const RecordTable<5> table(job.keywords, by_class_only({"tortors", 2, 2}));
  const double unit = job.keywords.real("tortorunit");
  auto list = job.list<TorsionTorsion>();
  std::map<const Record*, int> places;

  const auto assign = [&](const Tuple<5>& chain) {
    const Tuple<5> classes = classes_of(job.topology, chain);
    const auto entries = table.all(classes);
    if (entries.empty()) return;
    const auto residue = residue_name(job.topology, chain[1], chain[2], chain[3]);
    const MapEntry* entry = labelled_map(entries, residue);
    if (entry == nullptr) entry = labelled_map(entries, "");
    if (entry == nullptr) return;
    const Record* record = entry->record;
    const auto [place, is_new] = places.try_emplace(record);
    if (is_new) place->second = list.intern({read_map(*record, unit)});

    const auto [a, b, c, d, e] = entry->classes == classes ? chain : reversed(chain);
    list.add({a, b, c, side_group(job.topology, chain), d, e}, place->second);
  };
  for_each_angle(job.topology,
                 [&](const Tuple<3>& angle) { for_each_extension(job.topology, angle, assign); });
}

}  // namespace polmd
