// The one pair kernel of all terms that depend on distance alone.
#pragma once

#include "ops/gradient_shares.hpp"
#include "ops/pair_list.hpp"
#include "ops/site_positions.hpp"
#include "ops/totals.hpp"

namespace polmd {

/// All 0 for a lane that holds no pair.
template <class T>
struct PairEnergy {
  T energy;
  T pull;  ///< (dE/dr)/r
  T count;
};

/// The scale factors of a term, by the bonds between the atoms of a near pair.
template <class Real>
struct BondScales {
  const Real* factors;
  int count;

  template <class T, class Lanes>
  POLMD_INLINE T operator()(const Pair<T, Lanes>& pair) const {
    return look_up<T>(factors, count, pair.scaling);
  }
};

/// The places of the two shares between which a site's gradient is divided.
struct SiteShares {
  int own, parent;
};

/// Energy and virial of what the taper and the cutoff leave out, times the volume.
struct TailCorrection {
  double energy = 0, virial = 0;
};

/// Where the results of a pass over the pairs go.
struct RadialOutput {
  const int* atom_of_slot;
  const Reduction* reductions;  ///< null if the sites are the atoms
  const SiteShares* places;
  GradientShares gradient;
  TailCorrection tail;
  const Lattice* lattice;
  Totals* totals;
};

/// A `Law` has a `Real`, a `stage`, the `Atom<T>` that it reads of a slot from `atoms()`, and
///
///     template <bool near> PairEnergy<T> evaluate(own, other, pair)
///
/// The scaling of a near pair is the number of bonds between its atoms, or 0.
template <class Law, bool measures>
struct RadialPairs {
  using Real = typename Law::Real;
  static constexpr const char* stage = Law::stage;
  static constexpr bool visits_far = true;
  static constexpr bool heavy = false;

  template <class T>
  using Atom = typename Law::template Atom<T>;
  template <class T>
  using Sums = GradientSums<T, measures>;

  PairList<Real> list;
  const Padded<Atom<Real>>* atoms;
  Law law;
  RadialOutput output;

  template <class T, class Lanes>
  POLMD_INLINE void far(const Atom<T>& own, const Atom<T>& other, const Pair<T, Lanes>& pair,
                        Sums<T>& sums) const {
    add(law.template evaluate<false>(own, other, pair), pair.r, sums);
  }

  template <class T, class Lanes>
  POLMD_INLINE void near(const Atom<T>& own, const Atom<T>& other, const Pair<T, Lanes>& pair,
                         Sums<T>& sums) const {
    add(law.template evaluate<true>(own, other, pair), pair.r, sums);
  }

  POLMD_INLINE auto store(int slot, const Sums<Real>& sums) const {
    const int atom = output.atom_of_slot[slot];
    const Reduction reduction =
        output.reductions == nullptr ? Reduction{atom, 1} : output.reductions[atom];
    const SiteShares places = output.places[atom];
    const Vec3d whole = convert<double>(sums.gradient);
    output.gradient.at(atom, places.own) = reduction.factor * whole;
    if (reduction.parent != atom) {
      output.gradient.at(reduction.parent, places.parent) = (1 - reduction.factor) * whole;
    }
    if constexpr (measures) return sums.halved(1);
  }

  POLMD_INLINE void finish(Totals sum) const {
    if (const double volume = output.lattice->volume; volume > 0) {
      sum.merge({output.tail.energy / volume, diagonal(output.tail.virial / volume)});
    }
    *output.totals = sum;
  }

 private:
  template <class T>
  POLMD_INLINE static void add(const PairEnergy<T>& term, const Vec3<T>& r, Sums<T>& sums) {
    sums.add_pair(term.energy, r, term.pull * r, term.count);
  }
};

}  // namespace polmd
