#include "model/polarization.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include <fmt/format.h>

#include "io/numbers.hpp"
#include "model/nonbonded_records.hpp"

namespace polmd {
namespace {

/// A POLARIZE record: type polarizability [thole [direct]] [group types].
struct Polarize {
  const Record* record = nullptr;
  double polarizability = 0;
  double thole = 0, direct = 0;
  std::vector<int> group_types;
};

Polarize parse_polarize(const Record& record) {
  // The first value that is written as a whole number other than 0 starts the list of types.
  std::size_t list = 2;
  while (list < std::min<std::size_t>(record.size(), 4) &&
         parse_int(record.fields[list].text).value_or(0) == 0) {
    ++list;
  }
  const auto constant = [&](std::size_t index) {
    return index < list ? record.nonnegative(index, "this value") : 0;
  };
  Polarize definition{&record, constant(1), constant(2), constant(3), {}};
  for (; list < record.size(); ++list) definition.group_types.push_back(record.integer(list));
  return definition;
}

std::vector<std::vector<Electrostatics::Pair>> damping_of_types(const Keywords& keywords,
                                                                const Topology& topology,
                                                                std::span<const Polarize> types) {
  std::vector rows(types.size(), std::vector<Electrostatics::Pair>(types.size()));
  const auto set = [&](std::size_t a, std::size_t b, double thole, double direct) {
    const double volume = std::sqrt(types[a].polarizability * types[b].polarizability);
    if (volume == 0) return;
    rows[a][b].thole = thole / volume;
    rows[a][b].direct = direct / std::sqrt(volume);
  };
  const auto least = [](double a, double b) { return a > 0 && b > 0 ? std::min(a, b) : a + b; };
  for (std::size_t a = 0; a < types.size(); ++a) {
    for (std::size_t b = 0; b < types.size(); ++b) {
      set(a, b, least(types[a].thole, types[b].thole), least(types[a].direct, types[b].direct));
    }
  }
  for_each_type_pair(keywords.records("polpair"), topology, &AtomType::type,
                     [&](const Record& record, std::size_t a, std::size_t b) {
                       set(a, b, record.nonnegative(2, "this value"),
                           record.size() > 3 ? record.nonnegative(3, "this value") : 0);
                     });
  return rows;
}

/// The weight of each order is the sum of the coefficients from that order on.
std::vector<double> series_of(const Keywords& keywords) {
  const std::string_view method = keywords.choice("polarization");
  if (method == "mutual") return {};
  if (method == "direct") return {1};
  const std::vector<std::vector<double>> published{
      {0.530, 0.604},
      {0.042, 0.635, 0.414},
      {-0.132, 0.218, 0.637, 0.293},
      {-0.071, -0.096, 0.358, 0.587, 0.216},
      {-0.005, -0.129, -0.026, 0.465, 0.528, 0.161},
      {0.014, -0.041, -0.172, 0.073, 0.535, 0.467, 0.122}};
  std::vector<double> series = published[method == "opt" ? 3 : method.back() - '1'];
  if (const Record* line = keywords.find("opt-coeff")) {
    series.clear();
    for (std::size_t field = 0; field < line->size(); ++field) series.push_back(line->real(field));
    while (!series.empty() && series.back() == 0) series.pop_back();
    if (series.empty() || series.size() > published.back().size()) {
      throw line->error("expected one to seven coefficients, not all 0");
    }
  }
  std::partial_sum(series.rbegin(), series.rend(), series.rbegin());
  return series;
}

/// Bonded atoms are in one group if the record of each lists the type of the other.
Components find_groups(const Topology& topology, std::span<const Polarize> types) {
  const auto lists = [&](int owner, int listed) {
    return std::ranges::count(types[topology.type_index[owner]].group_types,
                              topology.atom(listed).type) > 0;
  };
  IndexRows joined;
  for (int atom = 0; atom < topology.atom_count(); ++atom) {
    for (const int neighbor : topology.neighbors(atom)) {
      if (!lists(atom, neighbor)) continue;
      if (!lists(neighbor, atom)) {
        throw types[topology.type_index[neighbor]].record->error(fmt::format(
            "{} is in the group of {}, but this record does not list type {}",
            topology.describe(neighbor), topology.describe(atom), topology.atom(atom).type));
      }
      joined.entries.push_back(neighbor);
    }
    joined.end_row();
  }
  return connected_components(joined);
}

Predictor predictor_of(const Keywords& keywords) {
  const std::string_view name = keywords.choice("polar-predict");
  if (name == "aspc") return Predictor::aspc;
  if (name == "gear") return Predictor::gear;
  return name == "none" ? Predictor::none : Predictor::unspecified;
}

}  // namespace

std::optional<PolarizationAssignment> assign_polarization(const Keywords& keywords,
                                                          const Topology& topology) {
  if (!keywords.term_on(Term::polarization) || !keywords.has("polarize")) return {};
  std::vector<Polarize> types;
  for (const Record* record :
       record_of_each_type(keywords, "polarize", topology, &AtomType::type)) {
    types.push_back(parse_polarize(*record));
  }
  if (std::ranges::all_of(types, [](const auto& type) { return type.polarizability == 0; })) {
    return {};
  }
  keywords.check(Use::polarization);

  Polarization term;
  term.polarizabilities.reserve(topology.atom_count());
  std::vector<bool> chosen(topology.atom_count(), !keywords.has("polarizable"));
  for (const int atom : keywords.listed_atoms("polarizable", topology.atom_count())) {
    chosen[atom] = true;
  }
  for (int atom = 0; const int type : topology.type_index) {
    term.polarizabilities.push_back(chosen[atom++] ? types[type].polarizability : 0);
    term.polarizable_count += term.polarizabilities.back() != 0 ? 1 : 0;
  }
  term.series = series_of(keywords);
  term.tolerance = keywords.real("polar-eps");
  term.iteration_limit = static_cast<int>(
      std::min<std::int64_t>(keywords.integer("polar-iter"), std::numeric_limits<int>::max()));
  term.predictor = predictor_of(keywords);
  return PolarizationAssignment{
      std::move(term), find_groups(topology, types), damping_of_types(keywords, topology, types),
      std::ranges::any_of(types, [](const Polarize& type) { return type.direct != 0; })};
}

}  // namespace polmd
