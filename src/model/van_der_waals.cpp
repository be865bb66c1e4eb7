#include "model/van_der_waals.hpp"

#include <cmath>

#include "model/assignment.hpp"
#include "model/graph.hpp"
#include "model/keyword_values.hpp"

namespace polmd {
namespace {

using Pair = VanDerWaals::Pair;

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

/// Pairs without energy are all written alike, so that their kinds can merge.
Pair make_pair(double minimum, double depth) {
  return minimum > 0 && depth > 0 ? Pair{minimum, depth} : Pair{};
}

double size_in(const Record& record, std::size_t index) {
  const double size = record.real(index);
  if (size < 0) throw record.error_at(index, "a size cannot be negative");
  return size;
}

std::vector<std::vector<Pair>> pairs_of_types(const Keywords& keywords, const Topology& topology,
                                              std::span<const Record* const> records) {
  const auto index = van_der_waals_index(keywords);
  const double to_minimum = keywords.choice("radiustype") == "sigma" ? std::pow(2, 1.0 / 6) : 1;
  const double to_radius = keywords.choice("radiussize") == "diameter" ? 0.5 : 1;
  const auto pair_records = keywords.records("vdwpair");

  std::vector<Sphere> spheres;
  std::vector<bool> is_site;
  for (const Record* record : records) {
    spheres.push_back({to_minimum * to_radius * size_in(*record, 1), std::abs(record->real(2))});
    const int own = record->integer(0);
    is_site.push_back(spheres.back().radius > 0 ||
                      std::ranges::any_of(pair_records, [&](const Record& pair) {
                        return pair.integer(0) == own || pair.integer(1) == own;
                      }));
  }

  const std::string_view radius_rule = keywords.choice("radiusrule");
  const std::string_view depth_rule = keywords.choice("epsilonrule");
  std::vector rows(spheres.size(), std::vector<Pair>(spheres.size()));
  for (std::size_t a = 0; a < spheres.size(); ++a) {
    for (std::size_t b = 0; b <= a; ++b) {
      if (!is_site[a] || !is_site[b]) continue;
      rows[a][b] = rows[b][a] =
          make_pair(combined_minimum(radius_rule, spheres[a].radius, spheres[b].radius),
                    combined_depth(depth_rule, spheres[a], spheres[b]));
    }
  }
  for_each_type_pair(pair_records, topology, index, [&](const Record& record, auto a, auto b) {
    rows[a][b] = make_pair(to_minimum * size_in(record, 2), std::abs(record.real(3)));
  });
  return rows;
}

std::vector<VanDerWaals::Site> place_sites(const Topology& topology,
                                           std::span<const Record* const> records,
                                           std::span<const int> kind_of_type) {
  std::vector<double> reductions;
  for (const Record* record : records) reductions.push_back(record->real_or(3, 0));

  std::vector<VanDerWaals::Site> sites;
  sites.reserve(topology.atom_count());
  for (int atom = 0; atom < topology.atom_count(); ++atom) {
    const int type = topology.type_index[atom];
    const auto neighbors = topology.neighbors(atom);
    const bool reduced = reductions[type] != 0 && reductions[type] != 1 && neighbors.size() == 1;
    sites.push_back(
        {kind_of_type[type], reduced ? neighbors.front() : atom, reduced ? reductions[type] : 1});
  }
  return sites;
}

ScaledPairs<double> scale_pairs(const Keywords& keywords, const Topology& topology) {
  const ScaleFactors factors(keywords, "vdw", "scale", 1);
  Neighborhood near(topology.bonds, factors.reach());
  ScaledPairsBuilder pairs(1.0);
  for (int atom = 0; atom < topology.atom_count(); ++atom) {
    for (const int partner : near.move_to(atom).subspan(1)) {
      pairs.add(partner, factors.at(near.steps_to(partner)));
    }
    pairs.end_atom();
  }
  return std::move(pairs).finish();
}

void set_range(VanDerWaals& term, const Keywords& keywords, const Cell& cell) {
  term.cutoff = cutoff_of(keywords, "vdw-cutoff", usual_cutoff(cell), cell);
  const bool unlimited = !cell.box() && term.cutoff == usual_cutoff(cell);
  const Record* line = keywords.latest({"vdw-taper", "taper"});
  const double taper = line != nullptr ? real_value(*line) : keywords.real("vdw-taper");
  term.taper_start = unlimited || keywords.has("truncate")
                         ? term.cutoff
                         : std::min(taper < 1 ? taper * term.cutoff : taper, term.cutoff);

  const Record* correction = keywords.find("vdw-correction");
  term.correction = correction != nullptr && cell.box();
  if (term.correction && term.taper_start == term.cutoff) {
    throw correction->error("the correction needs a taper",
                            "remove truncate, and start the taper before the cutoff");
  }
}

}  // namespace

int AtomType::* van_der_waals_index(const Keywords& keywords) {
  return keywords.choice("vdwindex") == "type" ? &AtomType::type : &AtomType::atom_class;
}

std::optional<VanDerWaals> assign_van_der_waals(const Keywords& keywords, const Topology& topology,
                                                const Cell& cell, const Alchemy& alchemy) {
  if (alchemy.lambdas.van_der_waals != 1) throw InputError("vdw-lambda: this engine lacks it");
  if (!keywords.term_on(Term::van_der_waals) || !keywords.has("vdw")) return {};
  keywords.check(Use::van_der_waals);
  const auto records =
      record_of_each_type(keywords, "vdw", topology, van_der_waals_index(keywords));
  KindTable kinds(pairs_of_types(keywords, topology, records));

  VanDerWaals term;
  term.sites = place_sites(topology, records, kinds.kind_of_type);
  term.kind_count = kinds.kind_count;
  term.pairs = std::move(kinds.pairs);
  term.scaled = scale_pairs(keywords, topology);
  term.delta = keywords.real("delta-halgren");
  term.gamma = keywords.real("gamma-halgren");
  set_range(term, keywords, cell);
  return term;
}

}  // namespace polmd
