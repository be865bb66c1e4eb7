// What the atoms are and how they are bonded. Atoms count from 0.
#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "io/index_rows.hpp"
#include "io/xyz_reader.hpp"
#include "model/keywords.hpp"

namespace polmd {

/// The contents of an ATOM record.
struct AtomType {
  int type = 0;
  int atom_class = 0;
  std::string symbol;
  std::string description;
  int element = 0;  ///< atomic number
  double mass = 0;  ///< g/mol
  int valence = 0;
};

struct Topology {
  std::vector<AtomType> atom_types;  ///< only those that occur
  std::vector<int> type_index;       ///< for each atom, its place in `atom_types`
  IndexRows bonds;                   ///< for each atom, its neighbours in ascending order
  IndexRows molecules;               ///< the atoms of each, in ascending order
  std::vector<int> molecule_index;   ///< for each atom
  IndexRows bodies;  ///< what wrapping moves as one: molecules, unless restraints tie or hold them

  int atom_count() const { return static_cast<int>(type_index.size()); }
  const AtomType& atom(int index) const { return atom_types[type_index[index]]; }
  std::span<const int> neighbors(int index) const { return bonds[index]; }
  bool bonded(int a, int b) const { return std::ranges::binary_search(bonds[a], b); }

  /// For messages, with the user's numbering: "atom 12 (HW, type 40, class 38)".
  std::string describe(int index) const;
  /// The same for the first atom that has this place in `atom_types`.
  std::string describe_first_of(int place) const;
};

/// Throws an `InputError` for an atom whose type has no ATOM record.
Topology build_topology(const Frame& frame, const FrameReader& reader, const Keywords& keywords,
                        Messages& messages);

}  // namespace polmd
