// Valence records, found by the classes or the numbers of their atoms.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string_view>
#include <vector>

#include "model/keywords.hpp"
#include "model/topology.hpp"

namespace polmd {

/// Atoms, or their classes. Class 0 is the wildcard.
template <std::size_t Size>
using Tuple = std::array<int, Size>;

template <std::size_t Size>
Tuple<Size> classes_of(const Topology& topology, Tuple<Size> atoms) {
  for (int& atom : atoms) atom = topology.atom(atom).atom_class;
  return atoms;
}

template <std::size_t Size>
Tuple<Size> reversed(Tuple<Size> tuple) {
  for (std::size_t i = 0; i < Size / 2; ++i) std::swap(tuple[i], tuple[Size - 1 - i]);
  return tuple;
}

/// The orders in which a record's tuple means the same.
enum class Symmetry : std::uint8_t { reversal, last_two, none };

struct RecordLayout {
  std::string_view name;
  std::size_t least_values, most_values;  ///< after the tuple
  Symmetry symmetry = Symmetry::reversal;
  bool may_name_atoms = true;  ///< by a negative index
};

/// For a record that has no form for particular atoms.
constexpr RecordLayout by_class_only(RecordLayout layout) {
  layout.may_name_atoms = false;
  return layout;
}

/// The numbers of a record after its tuple.
struct Constants {
  const Record* record = nullptr;
  std::vector<double> values;
  int rank = 0;  ///< where several tuples fit, the lowest rank wins

  /// A column that is left out is 0.
  double operator[](std::size_t column) const {
    return column < values.size() ? values[column] : 0;
  }
};

template <std::size_t Size>
class RecordTable {
 public:
  struct Entry : Constants {
    Tuple<Size> classes;  ///< as written
  };

  RecordTable(const Keywords& keywords, const RecordLayout& layout);

  /// Of the records by class: one of the key file takes the place of the first with its tuple.
  const std::map<Tuple<Size>, std::vector<Entry>>& entries() const { return by_classes_; }
  std::span<const Entry> all(const Tuple<Size>& classes) const;
  const Entry* first(const Tuple<Size>& classes) const;

  /// The record that names just these atoms, by negative numbers; null if there is none.
  const Constants* specific(const Tuple<Size>& atoms);
  const Constants& specific_or(const Tuple<Size>& atoms, const Constants& by_class);

  /// Refuses a record for particular atoms that was never asked for, and so would do nothing.
  void check_all_used() const;

 private:
  struct Specific {
    Constants constants;
    bool used = false;
  };

  Tuple<Size> canonical(Tuple<Size> tuple) const;

  Symmetry symmetry_;
  std::map<Tuple<Size>, std::vector<Entry>> by_classes_;
  std::map<Tuple<Size>, Specific> by_atoms_;
};

/// Names the kind of record, the classes that it should have and the atoms that need it.
InputError missing_record(std::string_view name, const Topology& topology,
                          std::span<const int> atoms);

}  // namespace polmd
