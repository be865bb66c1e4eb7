#include "model/constraints.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "model/independent_distances.hpp"
#include "model/input.hpp"
#include "model/keyword_values.hpp"
#include "model/valence_chains.hpp"

namespace polmd {
namespace {

class ConstraintList {
 public:
  explicit ConstraintList(const Input& input)
      : input_(input),
        topology_(input.topology),
        chains_(input.keywords, input.topology),
        is_site_(topology_.atom_count()) {
    for (const MasslessSite& site : input.system.massless_sites) is_site_[site.site] = true;
  }

  void add_kind(const Record& line) {
    const std::string_view kind = choice_value(line).word;
    const auto chosen = [&](int atom) {
      const auto molecule = topology_.molecules[topology_.molecule_index[atom]];
      if (kind == "hydrogen") return element(atom) == 1;
      if (kind == "water") return is_water(molecule);
      return kind == "bonds" || kind == "angles" || molecule.size() == (kind == "diatomic" ? 2 : 3);
    };
    for_each_bond(topology_, [&](const Tuple<2>& bond) {
      const auto [a, b] = bond;
      if (!is_site_[a] && !is_site_[b] && (chosen(a) || chosen(b)))
        add(line, a, b, chains_.rest_length(a, b));
    });
    if (kind == "angles") add_independent_angles(line);
    if (kind != "water" && kind != "triatomic") return;
    for_each_angle(topology_, [&](const Tuple<3>& angle) {
      if (chosen(angle[1]) && !topology_.bonded(angle[0], angle[2])) add_angle(line, angle);
    });
  }

  void add_distance(const Record& line) {
    const int a = line.atom(0, topology_.atom_count());
    const int b = line.atom(1, topology_.atom_count());
    if (a == b) throw line.error_at(1, "expected two different atoms");
    if (is_site_[a] || is_site_[b]) throw line.error("a massless site cannot be constrained");
    const auto& [positions, cell] = input_.configuration;
    const Vec3d r = positions[a] - positions[b];
    if (topology_.molecule_index[a] != topology_.molecule_index[b] &&
        norm(cell.lattice().image(r)) < norm(r)) {
      throw line.error("the two atoms are nearer through the cell wall than as they are given",
                       "move one molecule by a cell vector");
    }
    add(line, a, b, line.real_or(2, topology_.bonded(a, b) ? chains_.rest_length(a, b) : norm(r)));
  }

  std::vector<Constraint> list() const {
    std::vector<Constraint> constraints;
    constraints.reserve(lengths_.size());
    for (const auto& [atoms, length] : lengths_)
      constraints.push_back({atoms.first, atoms.second, length});
    return constraints;
  }

 private:
  int element(int atom) const { return topology_.atom(atom).element; }

  bool is_water(std::span<const int> molecule) const {
    const auto count = [&](int wanted) {
      return std::ranges::count_if(molecule, [&](int atom) { return element(atom) == wanted; });
    };
    const auto with_mass =
        std::ranges::count_if(molecule, [&](int atom) { return !is_site_[atom]; });
    return with_mass == 3 && count(8) == 1 && count(1) == 2;
  }

  /// Not those that the bonds and the other angles fix, as at a planar centre or in a ring.
  void add_independent_angles(const Record& line) {
    IndependentDistances distances(input_.configuration.positions);
    std::set<std::pair<int, int>> seen;
    const auto is_independent = [&](int a, int b) {
      return !is_site_[a] && !is_site_[b] && seen.insert(std::minmax(a, b)).second &&
             distances.add(a, b);
    };
    // Bonds go before the angles that could displace them, but only just, which keeps rows short.
    Neighborhood near(topology_.bonds, 4);
    int centre = -1;
    for_each_angle(topology_, [&](const Tuple<3>& angle) {
      if (std::exchange(centre, angle[1]) != centre) {
        for (const int atom : near.move_to(centre)) {
          for (const int partner : topology_.neighbors(atom)) is_independent(atom, partner);
        }
      }
      if (is_independent(angle[0], angle[2])) add_angle(line, angle);
    });
  }

  void add_angle(const Record& line, const Tuple<3>& atoms) {
    const auto [a, b, c] = atoms;
    if (is_site_[a] || is_site_[c]) return;
    const double cosine = std::cos(chains_.rest_angle(a, b, c));
    if (cosine < -0.999) {
      throw line.error("distances cannot keep the angle at " + topology_.describe(b) + " straight");
    }
    const double left = chains_.rest_length(a, b);
    const double right = chains_.rest_length(b, c);
    add(line, a, c, std::sqrt(left * left + right * right - 2 * left * right * cosine));
  }

  void add(const Record& line, int a, int b, double length) {
    if (input_.system.bonds_wrap) {
      throw line.error(
          "this engine lacks constraints for bonds that close a loop through the cell wall");
    }
    if (length <= 0) {
      throw line.error(
          fmt::format("the distance of atoms {} and {} must be positive", a + 1, b + 1));
    }
    if (!input_.system.inactive.has_all(std::array{a, b})) lengths_[std::minmax(a, b)] = length;
  }

  const Input& input_;
  const Topology& topology_;
  ChainParameters chains_;
  std::vector<bool> is_site_;  // which its water places
  std::map<std::pair<int, int>, double> lengths_;
};

}  // namespace

std::vector<Constraint> assign_constraints(const Input& input) {
  if (input.keywords.latest({"freeze", "freeze-distance"}) == nullptr) return {};
  ConstraintList constraints(input);
  for (const Record& line : input.keywords.records("freeze")) constraints.add_kind(line);
  for (const Record& line : input.keywords.records("freeze-distance"))
    constraints.add_distance(line);
  return constraints.list();
}

Components linked_clusters(int atom_count, std::span<const Constraint> constraints,
                           const IndexRows& bonds) {
  std::vector<std::pair<int, int>> links;
  links.reserve(constraints.size());
  for (const Constraint& constraint : constraints) links.emplace_back(constraint.a, constraint.b);
  return linked_components(atom_count, links, bonds);
}

}  // namespace polmd
