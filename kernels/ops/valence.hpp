// One kernel for all bonded terms. Each item is one interaction.
#pragma once

#include <array>

#include "ops/gradient_shares.hpp"
#include "ops/totals.hpp"
#include "physics/lattice.hpp"
#include "physics/valence.hpp"

namespace polmd {

/// The interactions of one formula, which are the items begin … end − 1.
template <class Formula>
struct InteractionRange {
  struct Member {
    int atom;
    int share;  ///< among those of the atom
  };
  struct Record {
    std::array<Member, Formula::atom_count> members;
    int formula;
  };

  const Record* records;
  const Formula* formulas;
  int begin, end;
};

/// The ranges ascend in the order of the formulas. Items in the gaps between them do nothing.
template <class... Formulas>
struct InteractionRanges : InteractionRange<Formulas>... {
  const Vec3d* positions;
  const Lattice* lattice;  ///< null unless bonds pass through the cell wall
  GradientShares gradient;

  /// Writes the item's shares of the gradient. Its totals cost nothing if the caller drops them.
  POLMD_INLINE Totals evaluate(int item) const {
    Totals totals;
    (void)(evaluate_if_reached<Formulas>(*this, item, totals) || ...);
    return totals;
  }

  /// Moves the atoms of an interaction to the images that are bonded.
  template <std::size_t count>
  POLMD_INLINE void join(std::array<Vec3d, count>& r) const {
    if (lattice == nullptr) return;
    POLMD_UNROLL
    for (std::size_t i = 1; i < count; ++i) r[i] = r[i - 1] + lattice->image(r[i] - r[i - 1]);
  }

 private:
  template <class Formula>
  POLMD_INLINE bool evaluate_if_reached(const InteractionRange<Formula>& range, int item,
                                        Totals& totals) const {
    if (item >= range.end) return false;
    if (item >= range.begin) {
      const auto& record = range.records[item - range.begin];
      totals = interact(range.formulas[record.formula], record);
    }
    return true;
  }

  template <class Formula, class Record>
  POLMD_INLINE Totals interact(const Formula& formula, const Record& record) const {
    constexpr int count = Formula::atom_count;
    PerAtom<count> r;
    std::array<int, count> places;
    POLMD_UNROLL
    for (int i = 0; i < count; ++i) {
      const auto [atom, share] = record.members[i];
      r[i] = positions[atom];
      places[i] = gradient.first[atom] + share;
    }
    join(r);

    PerAtom<count> shares{};
    Totals totals{.energy = Formula::Coordinates::differentiate(formula, r, shares),
                  .interactions = 1};
    POLMD_UNROLL
    for (int i = 0; i < count; ++i) {
      gradient.shares[places[i]] = shares[i];
      if (i > 0) totals.virial += symmetric_product(r[i] - r[0], shares[i]);
    }
    return totals;
  }
};

using ValenceInteractions = WithValenceFormulas<InteractionRanges>;

struct ValenceGradient {
  static constexpr const char* stage = "valence";
  int count;
  ValenceInteractions interactions;

  POLMD_INLINE void operator()(int item) const { interactions.evaluate(item); }
};

/// Also sums energy and virial, over the items from `begin` on.
struct ValenceTotals {
  static constexpr const char* stage = "valence";
  int count;
  int begin;
  ValenceInteractions interactions;
  Totals* totals;

  POLMD_INLINE Totals operator()(int item) const { return interactions.evaluate(begin + item); }
  POLMD_INLINE void finish(const Totals& sum) const { *totals = sum; }
};

}  // namespace polmd
