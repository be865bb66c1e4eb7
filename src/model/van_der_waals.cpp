#include "model/van_der_waals.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "model/nonbonded_records.hpp"
#include "model/ranges.hpp"
#include "model/scaled_pairs.hpp"
#include "model/species.hpp"

namespace polmd {
namespace {

/// The minimum of a pair, in Å and kcal/mol. All without energy are written alike, so that their
/// kinds can merge.
struct Minimum {
  double distance = 0, depth = 0;

  static Minimum at(double distance, double depth) {
    return distance > 0 && depth > 0 ? Minimum{distance, depth} : Minimum{};
  }
};

struct Sphere {
  double radius = 0;  ///< Å, half the distance of the minimum
  double depth = 0;   ///< kcal/mol
};

double combined_minimum(std::string_view rule, double a, double b) {
  if (rule == "arithmetic") return a + b;
  if (rule == "geometric") return 2 * std::sqrt(a * b);
  return a + b > 0 ? 2 * (a * a * a + b * b * b) / (a * a + b * b) : 0;
}

double combined_depth(std::string_view rule, const Sphere& a, const Sphere& b) {
  if (rule == "arithmetic") return (a.depth + b.depth) / 2;
  const double product = a.depth * b.depth;
  if (rule == "geometric" || product == 0) return std::sqrt(product);
  if (rule == "harmonic") return 2 * product / (a.depth + b.depth);
  if (rule == "hhg") return 4 * product / std::pow(std::sqrt(a.depth) + std::sqrt(b.depth), 2);
  // Waldman and Hagler
  const double sixth_powers = std::pow(a.radius, 6) + std::pow(b.radius, 6);
  if (sixth_powers == 0) return 0;
  return 2 * std::sqrt(product) * std::pow(a.radius * b.radius, 3) / sixth_powers;
}

/// A sphere for each type. With `one_four`, a value of VDW14 that is not 0 replaces that of VDW.
std::vector<Sphere> spheres_of_types(const Keywords& keywords,
                                     std::span<const Record* const> records, double to_minimum,
                                     bool one_four) {
  const double to_radius = to_minimum * (keywords.choice("radiussize") == "diameter" ? 0.5 : 1);
  std::vector<Sphere> spheres;
  for (const Record* record : records) {
    Sphere sphere{to_radius * record->nonnegative(1, "a size"), std::abs(record->real(2))};
    const Record* special = nullptr;
    for (const Record& line : one_four ? keywords.records("vdw14") : std::span<const Record>()) {
      if (line.integer(0) < 0) throw line.error_at(0, "this record cannot be given for one atom");
      if (line.integer(0) == record->integer(0)) special = &line;
    }
    if (special != nullptr && special->real(1) != 0)
      sphere.radius = to_radius * special->nonnegative(1, "a size");
    if (special != nullptr && special->real_or(2, 0) != 0)
      sphere.depth = std::abs(special->real(2));
    spheres.push_back(sphere);
  }
  return spheres;
}

std::vector<std::vector<Minimum>> minima_of_types(const Keywords& keywords,
                                                  const Topology& topology,
                                                  std::span<const Record* const> records,
                                                  bool one_four) {
  const double to_minimum = keywords.choice("radiustype") == "sigma" ? std::pow(2, 1.0 / 6) : 1;
  const std::vector<Sphere> spheres = spheres_of_types(keywords, records, to_minimum, one_four);
  const auto pair_records = keywords.records("vdwpair");
  std::vector<bool> is_site;
  for (const Record* record : records) {
    const int own = record->integer(0);
    is_site.push_back(record->real(1) > 0 ||
                      std::ranges::any_of(pair_records, [&](const Record& pair) {
                        return pair.integer(0) == own || pair.integer(1) == own;
                      }));
  }

  const std::string_view radius_rule = keywords.choice("radiusrule");
  const std::string_view depth_rule = keywords.choice("epsilonrule");
  std::vector rows(spheres.size(), std::vector<Minimum>(spheres.size()));
  for (std::size_t a = 0; a < spheres.size(); ++a) {
    for (std::size_t b = 0; b <= a; ++b) {
      if (!is_site[a] || !is_site[b]) continue;
      rows[a][b] = rows[b][a] =
          Minimum::at(combined_minimum(radius_rule, spheres[a].radius, spheres[b].radius),
                      combined_depth(depth_rule, spheres[a], spheres[b]));
    }
  }
  for_each_type_pair(pair_records, topology, van_der_waals_index(keywords),
                     [&](const Record& record, auto a, auto b) {
                       rows[a][b] = Minimum::at(to_minimum * record.nonnegative(2, "a size"),
                                                std::abs(record.real(3)));
                     });
  return rows;
}

/// Fills in the table of pairs, and returns the kind of each atom.
std::vector<int> tabulate_pairs(VanDerWaals& term, const Keywords& keywords,
                                const Topology& topology, std::span<const Record* const> records,
                                const Alchemy& alchemy) {
  const auto usual = minima_of_types(keywords, topology, records, false);
  const auto special = minima_of_types(keywords, topology, records, true);
  const std::vector<int>& types = topology.type_index;
  const Species species(topology.atom_count(), [&](int atom) {
    return std::pair<int, bool>(types[atom], alchemy.in_ligand[atom]);
  });
  KindTable<VanDerWaals::Pair> kinds(species, [&](int a, int b) {
    const Minimum& far = usual[types[a]][types[b]];
    const Minimum& near = special[types[a]][types[b]];
    return VanDerWaals::Pair{far.distance, far.depth, near.distance, near.depth,
                             far.depth + near.depth > 0 ? alchemy.coupling(a, b) : 1};
  });
  term.kind_count = kinds.kind_count;
  term.pairs = std::move(kinds.pairs);
  return std::move(kinds.of_atom);
}

std::vector<VanDerWaals::Site> place_sites(const Topology& topology,
                                           std::span<const Record* const> records,
                                           std::span<const int> kinds) {
  std::vector<double> reductions;
  for (const Record* record : records) reductions.push_back(record->real_or(3, 0));

  std::vector<VanDerWaals::Site> sites;
  sites.reserve(topology.atom_count());
  for (int atom = 0; atom < topology.atom_count(); ++atom) {
    const int type = topology.type_index[atom];
    const auto neighbors = topology.neighbors(atom);
    const bool reduced = reductions[type] != 0 && reductions[type] != 1 && neighbors.size() == 1;
    sites.push_back(
        {kinds[atom], reduced ? neighbors.front() : atom, reduced ? reductions[type] : 1});
  }
  return sites;
}

}  // namespace

int AtomType::* van_der_waals_index(const Keywords& keywords) {
  return keywords.choice("vdwindex") == "type" ? &AtomType::type : &AtomType::atom_class;
}

std::optional<VanDerWaals> assign_van_der_waals(const Keywords& keywords, const Topology& topology,
                                                const Cell& cell, const Alchemy& alchemy) {
  if (!keywords.term_on(Term::van_der_waals) || keywords.latest({"vdw", "vdwpair"}) == nullptr) {
    return {};
  }
  keywords.check(Use::van_der_waals);
  const auto records =
      record_of_each_type(keywords, "vdw", topology, van_der_waals_index(keywords));

  VanDerWaals term;
  if (keywords.choice("vdwtype") == "lennard-jones") term.form = VanDerWaals::Form::lennard_jones;
  term.sites =
      place_sites(topology, records, tabulate_pairs(term, keywords, topology, records, alchemy));
  const bool special = std::ranges::any_of(term.pairs, [](const VanDerWaals::Pair& pair) {
    return pair.minimum_14 != pair.minimum || pair.depth_14 != pair.depth;
  });
  term.scaled = scale_by_bonds(keywords, "vdw", topology, special ? 3 : 0);
  term.delta = keywords.real("delta-halgren");
  term.gamma = keywords.real("gamma-halgren");
  term.cutoff = cutoff_of(keywords, "vdw-cutoff", usual_cutoff(cell), cell);
  term.taper_start = taper_start_of(keywords, "vdw-taper", term.cutoff, cell);
  term.correction = corrects_tail(keywords, "vdw-correction", term.taper_start < term.cutoff, cell);
  return term;
}

}  // namespace polmd
