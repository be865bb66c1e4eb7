// The terms that come from the overlap of two atoms: Pauli repulsion, charge transfer and exchange
// polarization. They are short-ranged, and find all their pairs in the near rows of the multipoles.
#pragma once

#include "ops/multipole_sites.hpp"
#include "ops/screening.hpp"
#include "physics/multipole_interaction.hpp"
#include "physics/radial.hpp"

namespace polmd {

template <class RealType, template <class> class Constants>
struct OverlapKernel {
  using Real = RealType;
  static constexpr bool visits_far = false;

  PairList<Real> list;
  Taper<Real> taper;
  const Padded<Constants<Real>>* constants;  ///< for each pair of kinds
  int kind_count;
  const Real* scales;
  int scale_count;

  template <class T, class Lanes>
  POLMD_INLINE Constants<T> constants_of(const Pair<T, Lanes>& pair) const {
    return pair.template of_kinds<Constants<T>>(constants, kind_count);
  }

  /// A function of distance, scaled and tapered.
  template <class T, class Lanes>
  POLMD_INLINE Radial<T> faded(const Pair<T, Lanes>& pair, const Radial<T>& function) const {
    const T scale = pair.count(T(1)) * look_up<T>(scales, scale_count, pair.scaling);
    return taper(pair.distance, Radial<T>{scale * function.energy, scale * function.slope});
  }
};

/// Where such a term leaves its results. Like all loads, they lack the Coulomb constant.
template <class Real>
struct OverlapOutput {
  Load<Real>* loads;
  double coulomb;
  Totals* totals;

  template <bool measures>
  POLMD_INLINE auto store(int slot, const Load<Real>& load,
                          const PairTotals<Real, measures>& sums) const {
    loads[slot] = load;
    if constexpr (measures) return sums.halved(coulomb);
  }
};

template <class T>
struct RepulsionConstants {
  T strength;  ///< KᵢKₖ over the Coulomb constant
  T softness;  ///< Å²
};

/// E = KᵢKₖ U/√(r² + softness), J. Chem. Phys. 150, 084104 (2019), where U is the interaction of
/// two multipoles through the square of their overlap.
template <class Real, bool measures>
struct RepulsionPairs : OverlapKernel<Real, RepulsionConstants> {
  static constexpr const char* stage = "repulsion";
  static constexpr bool heavy = true;

  template <class T>
  using Atom = Multipole<T>;
  template <class T>
  struct Sums : GradientSums<T, measures> {
    Vec3<T> by_dipole;
    Symmetric<T> by_quadrupole;
  };

  const Padded<Atom<Real>>* atoms;
  ExponentialSums<Real> overlap;
  OverlapOutput<Real> output;

  template <class T, class Lanes>
  POLMD_INLINE void near(const Atom<T>& i, const Atom<T>& k, const Pair<T, Lanes>& listed,
                         Sums<T>& sums) const {
    const Pair<T, Lanes> pair = kept_apart(listed);
    const auto [strength, softness] = this->constants_of(pair);
    const T inverse_range = inverse_sqrt(pair.distance * pair.distance + softness);
    const T height = strength * inverse_range;
    const Radial<T> factor =
        this->faded(pair, Radial<T>{height, -height * pair.distance * power<2>(inverse_range)});
    const Ladder<T> ladder = ladder_of_square(overlap(pair));
    const Interaction<T> start{T(0), {T(0), T(0), T(0)}, T(0), sums.by_dipole, sums.by_quadrupole};
    const T bare = interact(i, k, pair.r, ladder, start).energy;
    const Interaction<T> sum = interact(i, k, pair.r, ladder.times(factor.energy), start);
    sums.by_dipole = sum.by_dipole;
    sums.by_quadrupole = sum.by_quadrupole;
    sums.add_pair(factor.energy * bare, pair.r,
                  sum.gradient + (bare * factor.slope * pair.inverse_distance) * pair.r,
                  pair.count(factor.energy));
  }

  POLMD_INLINE auto store(int slot, const Sums<Real>& sums) const {
    const Multipole<Real> own = atoms[slot];
    return output.store(
        slot, {sums.gradient, torque_on(own, sums.by_dipole, sums.by_quadrupole), 0}, sums);
  }

  POLMD_INLINE void finish(const Totals& sum) const { *output.totals = sum; }
};

template <class T>
struct TransferConstants {
  T heights[2];  ///< e²/Å
  T rates[2];    ///< 1/Å
};

/// E = −f Σ height exp(−rate r). Despite the name, no charge moves.
template <class Real, bool measures>
struct ChargeTransferPairs : OverlapKernel<Real, TransferConstants> {
  static constexpr const char* stage = "charge transfer";
  static constexpr bool heavy = false;

  template <class T>
  using Atom = NoValues<T>;
  template <class T>
  using Sums = GradientSums<T, measures>;

  const Padded<Atom<Real>>* atoms;
  OverlapOutput<Real> output;

  template <class T, class Lanes>
  POLMD_INLINE void near(Atom<T> /*own*/, Atom<T> /*other*/, const Pair<T, Lanes>& pair,
                         Sums<T>& sums) const {
    const auto [heights, rates] = this->constants_of(pair);
    const T first = heights[0] * decay(rates[0] * pair.distance);
    const T second = heights[1] * decay(rates[1] * pair.distance);
    const Radial<T> term =
        this->faded(pair, Radial<T>{-first - second, rates[0] * first + rates[1] * second});
    sums.add_pair(term.energy, pair.r, (term.slope * pair.inverse_distance) * pair.r,
                  pair.count(term.energy));
  }

  POLMD_INLINE auto store(int slot, const Sums<Real>& sums) const {
    return output.store(slot, {sums.gradient, {}, 0}, sums);
  }

  POLMD_INLINE void finish(const Totals& sum) const { *output.totals = sum; }
};

template <class T>
struct ExchangeConstants {
  T own_spring, other_spring;  ///< κPᵢPₖ/α of each atom, 1/Å³
  T gaussian;                  ///< g, 1/Å²
};

/// Exchange polarization, J. Chem. Theory Comput. 18, 6086 (2022): a neighbour stiffens an atom's
/// dipole along the line between them, by spring × O(r) r̂r̂ᵀ.
template <class Real>
struct ExchangeKernel : OverlapKernel<Real, ExchangeConstants> {
  static constexpr const char* stage = "exchange polarization";
  static constexpr bool heavy = false;

  ExponentialSums<Real> overlap;  ///< O is its square or, if it has no terms, exp(−gr²)

  /// O(r)/r², scaled and tapered.
  template <class T, class Lanes>
  POLMD_INLINE Radial<T> shape(const Pair<T, Lanes>& pair, const T& gaussian) const {
    const T& r = pair.distance;
    const T bell = decay(gaussian * r * r);
    Radial<T> function{bell, T(-2) * gaussian * r * bell};
    if (overlap.term_count > 0) {
      const Ladder<T> square = ladder_of_square(overlap(pair));
      function = {square[0], -r * square[1]};
    }
    const T& inverse_r = pair.inverse_distance;
    const auto [value, slope] = this->faded(pair, function);
    return {value * inverse_r * inverse_r,
            (slope - T(2) * value * inverse_r) * inverse_r * inverse_r};
  }
};

/// What exchange adds to the block 1/α of each slot.
template <class Real>
struct StiffeningPairs : ExchangeKernel<Real> {
  template <class T>
  using Atom = NoValues<T>;
  template <class T>
  using Sums = Symmetric<T>;

  const Padded<Atom<Real>>* atoms;
  Symmetric<Real>* stiffening;

  template <class T, class Lanes>
  POLMD_INLINE void near(Atom<T> /*own*/, Atom<T> /*other*/, const Pair<T, Lanes>& pair,
                         Sums<T>& sums) const {
    const ExchangeConstants<T> values = this->constants_of(pair);
    const T spring = values.own_spring * this->shape(kept_apart(pair), values.gaussian).energy;
    sums += symmetric_product(spring * pair.r, pair.r);
  }

  POLMD_INLINE void store(int slot, const Sums<Real>& sums) const { stiffening[slot] = sums; }
};

/// The work against that stiffening, at fixed dipoles.
template <class Real, bool measures>
struct ExchangePairs : ExchangeKernel<Real> {
  template <class T>
  using Atom = SiteSource<T, 1>;
  template <class T>
  using Sums = GradientSums<T, measures>;

  const Padded<Atom<Real>>* atoms;
  OverlapOutput<Real> output;

  template <class T, class Lanes>
  POLMD_INLINE void near(const Atom<T>& i, const Atom<T>& k, const Pair<T, Lanes>& pair,
                         Sums<T>& sums) const {
    const ExchangeConstants<T> values = this->constants_of(pair);
    const Radial<T> shape = this->shape(kept_apart(pair), values.gaussian);
    const Vec3<T> pull = (values.own_spring * dot(i.induced[0], pair.r)) * i.induced[0] +
                         (values.other_spring * dot(k.induced[0], pair.r)) * k.induced[0];
    const T work = T(0.5) * dot(pull, pair.r);
    sums.add_pair(work * shape.energy, pair.r,
                  shape.energy * pull + (work * shape.slope * pair.inverse_distance) * pair.r,
                  T(0));
  }

  POLMD_INLINE auto store(int slot, const Sums<Real>& sums) const {
    return output.store(slot, {sums.gradient, {}, 0}, sums);
  }

  POLMD_INLINE void finish(const Totals& sum) const { *output.totals = sum; }
};

}  // namespace polmd
