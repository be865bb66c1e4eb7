// Nonbonded records, found by the type, the class or the number of an atom.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "model/keywords.hpp"
#include "model/topology.hpp"

namespace polmd {

/// For each of the topology's atom types, the last record whose first field equals its `index`,
/// which is its type or its class. A missing record is an error.
std::vector<const Record*> record_of_each_type(const Keywords& keywords, std::string_view name,
                                               const Topology& topology, int AtomType::* index);

/// The same for each atom, which a record with minus its number overrules.
std::vector<const Record*> record_of_each_atom(const Keywords& keywords, std::string_view name,
                                               const Topology& topology, int AtomType::* index);

/// The same with null for an atom that has none.
std::vector<const Record*> find_records(const Keywords& keywords, std::string_view name,
                                        const Topology& topology, int AtomType::* index);

/// Whether any atom has such a record.
bool any_atom_has(const Keywords& keywords, std::string_view name, const Topology& topology,
                  int AtomType::* index);

/// Calls `visit(record, a, b)` in file order for every ordered pair of places in the topology's
/// atom types that the first two fields of a record name.
template <class Visit>
void for_each_type_pair(std::span<const Record> records, const Topology& topology,
                        int AtomType::* index, Visit visit) {
  const auto& types = topology.atom_types;
  for (const Record& record : records) {
    const int first = record.integer(0);
    const int second = record.integer(1);
    if (first < 0 || second < 0) throw record.error("this record cannot be given for single atoms");
    for (std::size_t a = 0; a < types.size(); ++a) {
      if (types[a].*index != first) continue;
      for (std::size_t b = 0; b < types.size(); ++b) {
        if (types[b].*index != second) continue;
        visit(record, a, b);
        visit(record, b, a);
      }
    }
  }
}

}  // namespace polmd
