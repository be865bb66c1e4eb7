#include "model/united_atoms.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "model/van_der_waals.hpp"

namespace polmd {

void complete_bare_hydrogens(Keywords& keywords, const Topology& topology) {
  if (!keywords.has("multipole") || !keywords.has("polarize")) return;
  for (const AtomType& type : topology.atom_types) {
    // A record for a single atom may be meant for one of this type.
    const auto fits = [&](const Record& record) {
      return record.integer(0) == type.type || record.integer(0) < 0;
    };
    if (type.element != 1 || std::ranges::any_of(keywords.records("polarize"), fits) ||
        std::ranges::any_of(keywords.records("multipole"), fits)) {
      continue;
    }
    bool bare = false;
    for (const Record& record : keywords.records("vdw")) {
      if (record.integer(0) == type.*van_der_waals_index(keywords)) bare = record.real(2) == 0;
    }
    if (!bare) continue;
    keywords.append(
        fmt::format("polarize {0} 0\nmultipole {0} 0\n0 0 0\n0\n0 0\n0 0 0", type.type));
  }
}

}  // namespace polmd
