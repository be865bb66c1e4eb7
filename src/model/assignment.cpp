#include "model/assignment.hpp"

#include <limits>
#include <unordered_map>

#include <fmt/format.h>

#include "model/keyword_values.hpp"

namespace polmd {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

}  // namespace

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
      throw InputError(fmt::format("no {} parameter for {}", name,
                                   topology.describe_first_of(static_cast<int>(records.size()))),
                       fmt::format("add a line \"{} {} …\" to the key file", name, type.*index));
    }
    records.push_back(found->second);
  }
  return records;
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
