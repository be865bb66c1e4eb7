#pragma once

#include "ops/radial_pairs.hpp"
#include "physics/van_der_waals.hpp"

namespace polmd {

template <class T>
struct WellScale {
  T factor;
  T one_four;  ///< 1 for the pairs that take the 1-4 parameters, else 0
};

template <class Potential>
struct VanDerWaalsLaw {
  using Real = typename Potential::Real;
  static constexpr const char* stage = "van der Waals";

  template <class T>
  using Atom = NoValues<T>;
  template <class T>
  using Parameters = PairWell<T, Potential::soft>;

  Potential potential;
  Taper<Real> taper;
  const Padded<Parameters<Real>>*wells, *wells_14;  ///< for each pair of kinds
  int kind_count;
  const Padded<WellScale<Real>>* scales;
  int scale_count;

  const Padded<Atom<Real>>* atoms() const { return nullptr; }

  template <bool near, class T, class Lanes>
  POLMD_INLINE PairEnergy<T> evaluate(Atom<T> /*own*/, Atom<T> /*other*/,
                                      const Pair<T, Lanes>& pair) const {
    auto well = pair.template of_kinds<Parameters<T>>(wells, kind_count);
    if constexpr (near) {
      const auto scale = look_up<WellScale<T>>(scales, scale_count, pair.scaling);
      const auto special = pair.template of_kinds<Parameters<T>>(wells_14, kind_count);
      well.size = select(scale.one_four != T(0), special.size, well.size);
      well.height = scale.factor * select(scale.one_four != T(0), special.height, well.height);
    }
    const Radial<T> term =
        taper(pair.distance, potential(pair.distance, pair.inverse_distance, well));
    const T counted = pair.count(well.height);
    return {counted * term.energy, term.slope * pair.inverse_distance, counted};
  }
};

}  // namespace polmd
