#include "model/nonbonded_records.hpp"

#include <algorithm>
#include <string>
#include <unordered_map>

#include <fmt/format.h>

namespace polmd {
namespace {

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

}  // namespace polmd
