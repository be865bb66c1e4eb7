#include "model/assignment.hpp"

#include <limits>
#include <unordered_map>

#include <fmt/format.h>

#include "model/graph.hpp"
#include "model/keyword_values.hpp"

namespace polmd {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

InputError missing_record(std::string_view name, const std::string& atom, int index) {
  return InputError(fmt::format("no {} parameter for {}", name, atom),
                    fmt::format("add a line \"{} {} …\" to the key file", name, index));
}

}  // namespace

std::vector<const Record*> find_records(const Keywords& keywords, std::string_view name,
                                        const Topology& topology, int AtomType::* index) {
  std::vector<const Record*> records(topology.atom_count());
  std::unordered_map<int, const Record*> by_index;
  for (const Record& record : keywords.records(name)) {
    const int first = record.integer(0);
    (first < 0 ? records[record.atom(0, topology.atom_count())] : by_index[first]) = &record;
  }
  for (int atom = 0; atom < topology.atom_count(); ++atom) {
    if (records[atom] == nullptr) records[atom] = by_index[topology.atom(atom).*index];
  }
  return records;
}

double cutoff_of(const Keywords& keywords, std::string_view name, double absent, const Cell& cell) {
  const Record* line = keywords.latest({name, "cutoff"});
  const double cutoff = line != nullptr ? real_value(*line) : absent;
  if (!cell.periodic()) return cutoff < 1e10 ? cutoff : infinity;

  const Lattice lattice = cell.lattice();
  const double width = std::min({lattice.width(0), lattice.width(1), lattice.width(2)});
  constexpr int most_cells = 20;
  if (cutoff <= most_cells * width) return cutoff;
  const std::string problem =
      fmt::format("a cutoff of {:g} Å spans more than {} cells, which are {:g} Å wide", cutoff,
                  most_cells, width);
  throw line != nullptr ? line->error_at(0, problem) : InputError(problem);
}

double usual_cutoff(const Cell& cell) {
  // Half of an improvised cell reaches every atom and no image.
  if (cell.improvised) return cell.lengths.x / 2;
  return cell.periodic() ? 9 : infinity;
}

bool has_no_limit(double cutoff, const Cell& cell) {
  return !cell.box() && cutoff == usual_cutoff(cell);
}

double asked_taper_start(const Keywords& keywords, std::string_view name, double cutoff) {
  const Record* line = keywords.latest({name, "taper"});
  const double taper = line != nullptr ? real_value(*line) : keywords.real(name);
  return taper < 1 ? taper * cutoff : taper;
}

double taper_start_of(const Keywords& keywords, std::string_view name, double cutoff,
                      const Cell& cell) {
  if (has_no_limit(cutoff, cell) || keywords.has("truncate")) return cutoff;
  return std::min(asked_taper_start(keywords, name, cutoff), cutoff);
}

bool corrects_tail(const Keywords& keywords, std::string_view name, bool tapered,
                   const Cell& cell) {
  const Record* line = keywords.find(name);
  if (line == nullptr || !cell.box()) return false;
  if (tapered) return true;
  throw line->error("the correction needs a taper",
                    "remove truncate, and start the taper before the cutoff");
}

std::vector<const Record*> record_of_each_type(const Keywords& keywords, std::string_view name,
                                               const Topology& topology, int AtomType::* index) {
  std::unordered_map<int, const Record*> by_index;
  for (const Record& record : keywords.records(name)) {
    if (record.integer(0) < 0) throw record.error_at(0, "this record cannot be given for one atom");
    by_index[record.integer(0)] = &record;
  }
  std::vector<const Record*> records;
  for (const AtomType& type : topology.atom_types) {
    const auto found = by_index.find(type.*index);
    if (found == by_index.end()) {
      throw missing_record(name, topology.describe_first_of(static_cast<int>(records.size())),
                           type.*index);
    }
    records.push_back(found->second);
  }
  return records;
}

std::vector<const Record*> record_of_each_atom(const Keywords& keywords, std::string_view name,
                                               const Topology& topology, int AtomType::* index) {
  std::vector<const Record*> records = find_records(keywords, name, topology, index);
  const auto atom = static_cast<int>(std::ranges::find(records, nullptr) - records.begin());
  if (atom == topology.atom_count()) return records;
  throw missing_record(name, topology.describe(atom), topology.atom(atom).*index);
}

bool any_atom_has(const Keywords& keywords, std::string_view name, const Topology& topology,
                  int AtomType::* index) {
  return keywords.has(name) && std::ranges::count(find_records(keywords, name, topology, index),
                                                  nullptr) < topology.atom_count();
}

ScaledPairs<double> scale_by_bonds(const Keywords& keywords, std::string_view prefix,
                                   const Topology& topology, int least_reach) {
  const ScaleFactors factors(keywords, prefix, "scale", 1);
  Neighborhood near(topology.bonds, std::max(factors.reach(), least_reach));
  ScaledPairs<double> pairs{{{0}, {}, {}},
                            {1, factors.at(1), factors.at(2), factors.at(3), factors.at(4)}};
  for (int atom = 0; atom < topology.atom_count(); ++atom) {
    const auto partners = near.move_to(atom).subspan(1);
    const auto row = pairs.partners.insert(pairs.partners.end(), partners.begin(), partners.end());
    std::sort(row, pairs.partners.end());
    for (const int partner : std::span(row, pairs.partners.end())) {
      pairs.kinds.push_back(static_cast<std::uint8_t>(near.steps_to(partner)));
    }
    pairs.first.push_back(static_cast<int>(pairs.partners.size()));
  }
  return pairs;
}

ScaleFactors::ScaleFactors(const Keywords& keywords, std::string_view prefix,
                           std::string_view suffix, int nearest) {
  for (int steps = nearest; steps < nearest + 4; ++steps) {
    const double value = keywords.real(fmt::format("{}-1{}-{}", prefix, steps + 1, suffix));
    factors_.at(steps) = value > 1 ? 1 / value : value;
    if (value != 1) reach_ = steps;
  }
}

}  // namespace polmd
