// The terms at an atom with three neighbours: out-of-plane bends and impropers.
#include <algorithm>
#include <cmath>

#include "model/valence_assignment.hpp"

namespace polmd {
namespace {

constexpr RecordLayout out_of_plane_layout{"opbend", 1, 1, Symmetry::last_two};

/// An atom with three neighbours.
struct Centre {
  int atom;
  int atom_class;
  Tuple<3> neighbors;  ///< ascending
  Tuple<3> classes;    ///< of the neighbours

  /// All six, in lexicographic sequence.
  std::array<Tuple<3>, 6> orders() const {
    const auto [p, q, s] = neighbors;
    return {{{p, q, s}, {p, s, q}, {q, p, s}, {q, s, p}, {s, p, q}, {s, q, p}}};
  }

  /// The three cyclic orders, which end in the first, the second and the third neighbour.
  std::array<Tuple<3>, 3> cyclic_orders() const {
    const auto [p, q, s] = neighbors;
    return {{{q, s, p}, {s, p, q}, {p, q, s}}};
  }

  /// The number of orders that have the same classes.
  int symmetry() const {
    const auto [p, q, s] = classes;
    if (p == q && q == s) return 6;
    return p == q || q == s || p == s ? 2 : 1;
  }

  /// Whether no earlier neighbour has the class of this one.
  bool first_of_its_class(int index) const {
    return std::ranges::find(classes, classes[index]) == classes.begin() + index;
  }
};

template <class Visit>
void for_each_centre(const Topology& topology, const Visit& visit) {
  for (int atom = 0; atom < topology.atom_count(); ++atom) {
    const std::span<const int> bonded = topology.neighbors(atom);
    if (bonded.size() != 3) continue;
    const Tuple<3> neighbors{bonded[0], bonded[1], bonded[2]};
    visit(Centre{atom, topology.atom(atom).atom_class, neighbors, classes_of(topology, neighbors)});
  }
}

/// One term of an improper: an order of the neighbours, and its part of a record's strength.
struct Match {
  Tuple<3> order;
  const Constants* constants;
  double weight;
};

void match_cyclic_orders(std::span<const RecordTable<4>::Entry> records, const Centre& centre,
                         std::vector<Match>& matches) {
  for (const Constants& record : records) {
    for (const Tuple<3>& order : centre.cyclic_orders()) {
      matches.push_back({order, &record, 1.0 / 3});
    }
  }
}

std::vector<Match> match_improper_dihedrals(const RecordTable<4>& table, const Topology& topology,
                                            const Centre& centre) {
  const int m = centre.atom_class;
  std::vector<Match> matches;
  // Only the earliest exact record counts, on one order, and yet Tinker divides its constant.
  for (const Tuple<3>& order : centre.orders()) {
    const auto [x, y, z] = classes_of(topology, order);
    const Constants* exact = table.first({m, x, y, z});
    if (exact != nullptr && (matches.empty() || exact->rank < matches.front().constants->rank)) {
      matches = {{order, exact, 1.0 / centre.symmetry()}};
    }
  }
  if (!matches.empty()) return matches;

  for (int i = 0; i < 3; ++i) {
    if (!centre.first_of_its_class(i)) continue;
    const int z = centre.classes[i];
    for (const Tuple<4>& pattern : {Tuple<4>{m, 0, 0, z}, Tuple<4>{m, z, 0, 0}}) {
      for (const Constants& record : table.all(pattern)) {
        matches.push_back({centre.cyclic_orders()[i], &record, 1});
      }
    }
  }
  match_cyclic_orders(table.all({m, 0, 0, 0}), centre, matches);
  return matches;
}

/// All records of the most specific level that has any.
std::vector<Match> match_improper_torsions(const RecordTable<4>& table, const Topology& topology,
                                           const Centre& centre) {
  const int m = centre.atom_class;
  std::vector<Match> matches;
  for (const bool exact : {true, false}) {
    for (const Tuple<3>& order : centre.orders()) {
      const auto [x, y, z] = classes_of(topology, order);
      for (const Constants& record : table.all({exact ? x : 0, y, m, z})) {
        matches.push_back({order, &record, 1.0 / centre.symmetry()});
      }
    }
    if (!matches.empty()) return matches;
  }
  for (int i = 0; i < 3; ++i) {
    if (!centre.first_of_its_class(i)) continue;
    match_cyclic_orders(table.all({0, 0, m, centre.classes[i]}), centre, matches);
  }
  if (matches.empty()) match_cyclic_orders(table.all({0, 0, m, 0}), centre, matches);
  return matches;
}

/// A record for just these atoms replaces the constants, at full weight.
Match refine(RecordTable<4>& table, const Tuple<4>& atoms, const Match& match) {
  const Constants* own = table.specific(atoms);
  return own != nullptr ? Match{match.order, own, 1} : match;
}

template <class Formula>
void assign_out_of_plane(const Assignment& job) {
  RecordTable<4> table(job.keywords, out_of_plane_layout);
  const std::vector<int> centres = out_of_plane_centres(job.keywords);
  const WellShape<6> shape(job.keywords, "opbend", job.keywords.real("opbendunit"), units::degrees);
  auto list = job.list<Formula>();

  for_each_centre(job.topology, [&](const Centre& centre) {
    if (!std::ranges::binary_search(centres, centre.atom_class)) return;
    for (const auto& [a, c, d] : centre.cyclic_orders()) {
      const Tuple<4> atoms{d, centre.atom, a, c};
      const Tuple<4> classes = classes_of(job.topology, atoms);
      const Constants* found = table.first(classes);
      if (found == nullptr) found = table.first({classes[0], classes[1], 0, 0});
      if (found == nullptr) found = table.first({0, classes[1], 0, 0});
      if (found == nullptr) throw missing_record("opbend", job.topology, atoms);
      list.add(atoms, Formula{shape(table.specific_or(atoms, *found)[0], 0)});
    }
  });
  table.check_all_used();
}

}  // namespace

std::vector<int> out_of_plane_centres(const Keywords& keywords) {
  const RecordTable<4> table(keywords, out_of_plane_layout);
  std::vector<int> centres;
  for (const auto& [classes, records] : table.entries()) centres.push_back(classes[1]);
  std::ranges::sort(centres);
  return centres;
}

void assign_out_of_plane_bends(const Assignment& job) {
  if (job.keywords.choice("opbendtype") == "allinger") {
    assign_out_of_plane<AllingerBend>(job);
  } else {
    assign_out_of_plane<WilsonBend>(job);
  }
}

void assign_improper_dihedrals(const Assignment& job) {
  RecordTable<4> table(job.keywords, {"improper", 2, 2, Symmetry::none});
  const double unit = job.keywords.real("impropunit") * square_degrees;
  auto list = job.list<ImproperDihedral>();

  for_each_centre(job.topology, [&](const Centre& centre) {
    for (const Match& match : match_improper_dihedrals(table, job.topology, centre)) {
      const Tuple<4> atoms{centre.atom, match.order[0], match.order[1], match.order[2]};
      const auto [order, constants, weight] = refine(table, atoms, match);
      list.add(atoms, ImproperDihedral{unit * weight * (*constants)[0],
                                       std::abs((*constants)[1]) / units::degrees});
    }
  });
  table.check_all_used();
}

void assign_improper_torsions(const Assignment& job) {
  RecordTable<4> table(job.keywords, {"imptors", 0, 18, Symmetry::none});
  const double unit = job.keywords.real("imptorunit");
  auto list = job.list<ImproperTorsion>();

  for_each_centre(job.topology, [&](const Centre& centre) {
    for (const Match& match : match_improper_torsions(table, job.topology, centre)) {
      const Tuple<4> atoms{match.order[0], match.order[1], centre.atom, match.order[2]};
      const auto [order, constants, weight] = refine(table, atoms, match);
      list.add(atoms, ImproperTorsion{read_harmonics<3>(*constants).series(unit * weight)});
    }
  });
  table.check_all_used();
}

}  // namespace polmd
