#include "model/polarization.hpp"

#include <cmath>
#include <limits>

#include <fmt/format.h>

#include "io/numbers.hpp"
#include "model/assignment.hpp"

namespace polmd {
namespace {

/// A POLARIZE record: type polarizability [thole [direct]] [group types].
struct Definition {
  const Record* record = nullptr;
  double polarizability = 0;
  double thole = 0;
  std::vector<int> group_types;
};

double constant_in(const Record& record, std::size_t index) {
  const double value = record.real(index);
  if (value < 0) throw record.error_at(index, "this value cannot be negative");
  return value;
}

void refuse_direct_damping(const Record& record, std::size_t index) {
  if (record.real_or(index, 0) != 0) {
    throw record.error_at(index, "this engine lacks the direct damping of AMOEBA+");
  }
}

Definition parse_definition(const Record& record) {
  // The first value that is written as a whole number other than 0 starts the list of types.
  std::size_t list = 2;
  while (list < std::min<std::size_t>(record.size(), 4) &&
         parse_int(record.fields[list].text).value_or(0) == 0) {
    ++list;
  }
  Definition definition{&record, constant_in(record, 1), list > 2 ? constant_in(record, 2) : 0, {}};
  if (list > 3) refuse_direct_damping(record, 3);
  for (; list < record.size(); ++list) definition.group_types.push_back(record.integer(list));
  return definition;
}

std::vector<std::vector<double>> damping_of_types(const Keywords& keywords,
                                                  const Topology& topology,
                                                  std::span<const Definition> types) {
  std::vector rows(types.size(), std::vector<double>(types.size()));
  const auto set = [&](std::size_t a, std::size_t b, double thole) {
    const double product = types[a].polarizability * types[b].polarizability;
    rows[a][b] = product > 0 ? thole / std::sqrt(product) : 0;
  };
  for (std::size_t a = 0; a < types.size(); ++a) {
    for (std::size_t b = 0; b < types.size(); ++b) {
      const auto [smaller, larger] = std::minmax(types[a].thole, types[b].thole);
      set(a, b, smaller > 0 ? smaller : larger);
    }
  }
  for_each_type_pair(keywords.records("polpair"), topology, &AtomType::type,
                     [&](const Record& record, std::size_t a, std::size_t b) {
                       refuse_direct_damping(record, 3);
                       set(a, b, constant_in(record, 2));
                     });
  return rows;
}

/// Bonded atoms are in one group if the record of each lists the type of the other.
Components find_groups(const Topology& topology, std::span<const Definition> types) {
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
  std::vector<Definition> types;
  for (const Record* record :
       record_of_each_type(keywords, "polarize", topology, &AtomType::type)) {
    types.push_back(parse_definition(*record));
  }
  if (std::ranges::all_of(types, [](const auto& type) { return type.polarizability == 0; })) {
    return {};
  }
  keywords.check(Use::polarization);

  KindTable kinds(damping_of_types(keywords, topology, types));
  Polarization term;
  term.sites.reserve(topology.atom_count());
  for (const int type : topology.type_index) {
    term.sites.push_back({types[type].polarizability, kinds.kind_of_type[type]});
  }
  term.kind_count = kinds.kind_count;
  term.damping = std::move(kinds.pairs);
  term.mutual = keywords.choice("polarization") == "mutual";
  term.tolerance = keywords.real("polar-eps");
  term.iteration_limit = static_cast<int>(
      std::min<std::int64_t>(keywords.integer("polar-iter"), std::numeric_limits<int>::max()));
  term.predictor = predictor_of(keywords);
  return PolarizationAssignment{std::move(term), find_groups(topology, types)};
}

}  // namespace polmd
