#pragma once

#include "ops/gradient_shares.hpp"
#include "ops/pair_list.hpp"
#include "ops/site_positions.hpp"
#include "ops/totals.hpp"
#include "physics/van_der_waals.hpp"

namespace polmd {

/// The places of the two shares between which a site's gradient is divided.
struct SiteShares {
  int own, parent;
};

/// Energy and virial of what the taper and the cutoff leave out, times the volume.
struct TailCorrection {
  double energy = 0, virial = 0;
};

template <class Real>
struct alignas(2 * sizeof(Real)) PairParameters : Buffered147<Real>::template Pair<Real> {};

template <class RealType, bool measures>
struct VanDerWaalsPairs {
  using Real = RealType;
  static constexpr const char* stage = "van der Waals";
  static constexpr bool visits_far = true;
  static constexpr bool heavy = false;

  template <class T>
  using Parameters = typename Buffered147<Real>::template Pair<T>;

  template <class T>
  struct Atom {};
  template <class T>
  struct Sums : PairTotals<T, measures> {
    Vec3<T> gradient;
  };

  PairList<Real> list;
  const Padded<Atom<Real>>* atoms;
  Buffered147<Real> potential;
  Taper<Real> taper;
  const PairParameters<Real>* parameters;
  int kind_count;
  const Real* scales;
  int scale_count;
  const int* atom_of_slot;
  const Reduction* reductions;
  const SiteShares* places;
  GradientShares gradient;
  TailCorrection tail;
  const Lattice* lattice;
  Totals* totals;

  template <class T, class Lanes>
  POLMD_INLINE void far(Atom<T> /*own*/, Atom<T> /*other*/, const Pair<T, Lanes>& pair,
                        Sums<T>& sums) const {
    add(pair, parameters_of(pair), sums);
  }

  template <class T, class Lanes>
  POLMD_INLINE void near(Atom<T> /*own*/, Atom<T> /*other*/, const Pair<T, Lanes>& pair,
                         Sums<T>& sums) const {
    Parameters<T> scaled = parameters_of(pair);
    scaled.height *= look_up<T>(scales, scale_count, pair.scaling);
    add(pair, scaled, sums);
  }

  POLMD_INLINE auto store(int slot, const Sums<Real>& sums) const {
    const int atom = atom_of_slot[slot];
    const Reduction reduction = reductions[atom];
    const Vec3d whole = convert<double>(sums.gradient);
    gradient.at(atom, places[atom].own) = reduction.factor * whole;
    if (reduction.parent != atom) {
      gradient.at(reduction.parent, places[atom].parent) = (1 - reduction.factor) * whole;
    }
    if constexpr (measures) return sums.halved(1);
  }

  POLMD_INLINE void finish(Totals sum) const {
    if (lattice->periodic()) {
      sum.merge({tail.energy / lattice->volume, diagonal(tail.virial / lattice->volume)});
    }
    *totals = sum;
  }

 private:
  template <class T, class Lanes>
  POLMD_INLINE Parameters<T> parameters_of(const Pair<T, Lanes>& pair) const {
    return look_up<Parameters<T>>(parameters + pair.own_kind * kind_count, kind_count, pair.kind);
  }

  template <class T, class Lanes>
  POLMD_INLINE void add(const Pair<T, Lanes>& pair, const Parameters<T>& values,
                        Sums<T>& sums) const {
    const Radial<T> term = taper(pair.distance, potential(pair.distance, values));
    const Vec3<T> by_offset = (term.slope * pair.inverse_distance) * pair.r;
    sums.gradient -= by_offset;
    const T counted = pair.count(values.height);
    sums.add(counted * term.energy, pair.r, by_offset, counted);
  }
};

}  // namespace polmd
