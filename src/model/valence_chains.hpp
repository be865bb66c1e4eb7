// The bonds, angles and torsions of a structure, and the records that apply to them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "model/valence_records.hpp"

namespace polmd {

/// Visits each bond a-b with a < b.
template <class Visit>
void for_each_bond(const Topology& topology, const Visit& visit) {
  for (int a = 0; a < topology.atom_count(); ++a) {
    for (const int b : topology.neighbors(a)) {
      if (a < b) visit(Tuple<2>{a, b});
    }
  }
}

/// Visits each angle a-b-c with a < c.
template <class Visit>
void for_each_angle(const Topology& topology, const Visit& visit) {
  for (int b = 0; b < topology.atom_count(); ++b) {
    for (const int a : topology.neighbors(b)) {
      for (const int c : topology.neighbors(b)) {
        if (a < c) visit(Tuple<3>{a, b, c});
      }
    }
  }
}

/// The neighbours of an atom that are not in a chain, in ascending order.
std::vector<int> neighbors_outside(const Topology& topology, int atom, std::span<const int> chain);

/// Visits each chain of distinct atoms that is one longer at both ends.
template <std::size_t Size, class Visit>
void for_each_extension(const Topology& topology, const Tuple<Size>& core, const Visit& visit) {
  const auto in_core = [&](int atom) { return std::ranges::find(core, atom) != core.end(); };
  Tuple<Size + 2> chain{};
  std::ranges::copy(core, chain.begin() + 1);
  for (const int head : topology.neighbors(core.front())) {
    if (in_core(head)) continue;
    for (const int tail : topology.neighbors(core.back())) {
      if (in_core(tail) || tail == head) continue;
      chain.front() = head;
      chain.back() = tail;
      visit(chain);
    }
  }
}

/// Visits each torsion a-b-c-d with b < c.
template <class Visit>
void for_each_torsion(const Topology& topology, const Visit& visit) {
  for_each_bond(topology, [&](const Tuple<2>& bond) { for_each_extension(topology, bond, visit); });
}

/// A record with its variants for small rings, such as BOND and BOND3 to BOND5.
template <std::size_t Size>
class RingFamily {
 public:
  static constexpr std::size_t largest_ring = 5;

  /// The variants are named in ascending order, up to the largest ring.
  RingFamily(const Keywords& keywords, const RecordLayout& layout,
             std::initializer_list<std::string_view> variants);

  RecordTable<Size>& plain() { return tables_.front(); }

  /// That of the smallest ring through the chain, if the force field tells rings apart.
  const RecordTable<Size>& table_for(const Topology& topology, const Tuple<Size>& chain) const;

 private:
  std::vector<RecordTable<Size>> tables_;
};

enum class AngleKind : std::uint8_t { ordinary, in_plane, fourier };

/// As in the record: k, and degrees.
struct AngleConstants {
  AngleKind kind = AngleKind::ordinary;
  double k = 0;
  double rest = 0;   ///< or the phase of a Fourier angle
  double folds = 1;  ///< of a Fourier angle
};

/// The constants of bonds, angles and torsions, which their couplings need too. A missing record is
/// an error, unless one of the atoms is a dummy (atomic number 0): the constants are then 0.
class ChainParameters {
 public:
  ChainParameters(const Keywords& keywords, const Topology& topology);

  const Constants& bond(const Tuple<2>& atoms);
  double rest_length(int a, int b) { return bond({a, b})[1]; }  ///< Å

  AngleConstants angle(const Tuple<3>& atoms);
  double rest_angle(int a, int b, int c);  ///< radians

  const Constants& torsion(const Tuple<4>& atoms);

  /// After the terms that are on have been assigned.
  void check_all_used(const Keywords& keywords);

 private:
  std::optional<AngleConstants> angle_by_class(const Tuple<3>& atoms) const;
  const Constants& missing(std::string_view name, std::span<const int> atoms) const;

  const Topology& topology_;
  RingFamily<2> bonds_;
  RingFamily<3> angles_;
  RecordTable<3> in_plane_angles_, fourier_angles_;
  RingFamily<4> torsions_;
  Constants zeros_;
};

}  // namespace polmd
