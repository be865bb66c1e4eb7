// The real-space part of the energy of partial charges.
#pragma once

#include "ops/radial_pairs.hpp"
#include "physics/charges.hpp"
#include "physics/ladders.hpp"
#include "physics/multipole.hpp"

namespace polmd {

/// Without `tapers` it is a plain Ewald sum, which then skips the arithmetic of the taper.
template <class RealType, bool tapers>
struct ChargeLaw {
  using Real = RealType;
  static constexpr const char* stage = "charges";

  template <class T>
  using Atom = PointSource<T>;

  const Padded<Atom<Real>>* charges;  ///< of the slots
  Real coulomb;
  Real beta;  ///< 0 without Ewald
  BondScales<Real> scales;
  Taper<Real> taper;
  CoulombShift<Real> ending;

  const Padded<Atom<Real>>* atoms() const { return charges; }

  template <bool near, class T, class Lanes>
  POLMD_INLINE PairEnergy<T> evaluate(const Atom<T>& own, const Atom<T>& other,
                                      const Pair<T, Lanes>& pair) const {
    const T product = (T(coulomb) * own.charge) * other.charge;
    Ladder<T> ladder = ewald_ladder(pair.distance, pair.inverse_distance, beta);
    T scale(1);
    if constexpr (near) {
      scale = scales(pair);
      ladder = ladder.plus(scale - T(1), coulomb_ladder(pair.inverse_distance));
    }
    const T counted = pair.count(scale * product);
    if constexpr (tapers) {
      const T& r = pair.distance;
      const Radial<T> shifted{ladder[0] - scale * T(ending.shift), -r * ladder[1]};
      const Radial<T> term = product * (taper(r, shifted) + scale * ending.bump(r, taper));
      return {pair.count(T(1)) * term.energy, term.slope * pair.inverse_distance, counted};
    } else {
      return {product * ladder[0], -product * ladder[1], counted};
    }
  }
};

/// Van der Waals and an Ewald sum of charges, whose cutoff may be the shorter, in one pass.
template <class VanDerWaals>
struct FixedChargeLaw {
  using Real = typename VanDerWaals::Real;
  static constexpr const char* stage = "van der Waals and charges";

  template <class T>
  using Atom = PointSource<T>;

  VanDerWaals van_der_waals;
  ChargeLaw<Real, false> charges;
  Real charge_cutoff;  ///< Å

  const Padded<Atom<Real>>* atoms() const { return charges.atoms(); }

  template <bool near, class T, class Lanes>
  POLMD_INLINE PairEnergy<T> evaluate(const Atom<T>& own, const Atom<T>& other,
                                      const Pair<T, Lanes>& pair) const {
    const Atom<T> in_range{select(pair.distance <= T(charge_cutoff), other.charge, T(0))};
    const PairEnergy<T> first = van_der_waals.template evaluate<near, T>({}, {}, pair);
    const PairEnergy<T> second = charges.template evaluate<near>(own, in_range, pair);
    return {first.energy + second.energy, first.pull + second.pull, first.count + second.count};
  }
};

/// Puts the charges in the order of a list's slots.
template <class Real>
struct SortCharges {
  static constexpr const char* stage = "list build";
  int count;
  const int* atom_of_slot;
  const Padded<PointSource<Real>>* charges;
  Padded<PointSource<Real>>* sorted;

  POLMD_INLINE void operator()(int slot) const { sorted[slot] = charges[atom_of_slot[slot]]; }
};

}  // namespace polmd
