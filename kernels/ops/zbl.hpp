#pragma once

#include "ops/gradient_shares.hpp"
#include "ops/pair_list.hpp"
#include "ops/totals.hpp"
#include "physics/zbl.hpp"

namespace polmd {

/// It always measures, which costs little beside four exponentials.
template <class RealType>
struct ZblPairs {
  using Real = RealType;
  static constexpr const char* stage = "ZBL";
  static constexpr bool visits_far = true;
  static constexpr bool heavy = true;

  template <class T>
  struct Atom {};
  template <class T>
  struct Sums : PairTotals<T, true> {
    Vec3<T> gradient;
  };

  PairList<Real> list;
  const Padded<Atom<Real>>* atoms;
  const Padded<ZblPair<Real>>* parameters;
  int kind_count;
  Real inner;  ///< Å
  const int* atom_of_slot;
  const int* places;  ///< of each atom's share
  GradientShares gradient;
  double* atom_energies;
  Totals* totals;

  template <class T, class Lanes>
  POLMD_INLINE void far(Atom<T> /*own*/, Atom<T> /*other*/, const Pair<T, Lanes>& pair,
                        Sums<T>& sums) const {
    const auto potential =
        look_up<ZblPair<T>>(parameters + pair.own_kind * kind_count, kind_count, pair.kind);
    const Radial<T> term = potential(pair.distance, pair.inverse_distance, T(inner));
    const Vec3<T> by_offset = (term.slope * pair.inverse_distance) * pair.r;
    sums.gradient -= by_offset;
    const T counted = pair.count(potential.strength);
    sums.add(counted * term.energy, pair.r, by_offset, counted);
  }

  /// No pair is scaled, so the near rows are empty.
  template <class T, class Lanes>
  POLMD_INLINE void near(Atom<T> /*own*/, Atom<T> /*other*/, const Pair<T, Lanes>& /*pair*/,
                         Sums<T>& /*sums*/) const {}

  POLMD_INLINE Totals store(int slot, const Sums<Real>& sums) const {
    const int atom = atom_of_slot[slot];
    const Totals own = sums.halved(1);
    gradient.at(atom, places[atom]) = convert<double>(sums.gradient);
    atom_energies[atom] = own.energy;
    return own;
  }

  POLMD_INLINE void finish(const Totals& sum) const { *totals = sum; }
};

}  // namespace polmd
