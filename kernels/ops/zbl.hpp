#pragma once

#include "ops/radial_pairs.hpp"
#include "physics/zbl.hpp"

namespace polmd {

/// No pair is scaled.
template <class RealType>
struct ZblLaw {
  using Real = RealType;
  static constexpr const char* stage = "ZBL";

  template <class T>
  using Atom = NoValues<T>;

  const Padded<ZblPair<Real>>* pairs;  ///< for each pair of kinds
  int kind_count;
  Real inner;  ///< Å

  const Padded<Atom<Real>>* atoms() const { return nullptr; }

  template <bool near, class T, class Lanes>
  POLMD_INLINE PairEnergy<T> evaluate(Atom<T> /*own*/, Atom<T> /*other*/,
                                      const Pair<T, Lanes>& pair) const {
    const auto potential = pair.template of_kinds<ZblPair<T>>(pairs, kind_count);
    const Radial<T> term = potential(pair.distance, pair.inverse_distance, T(inner));
    const T counted = pair.count(potential.strength);
    return {counted * term.energy, term.slope * pair.inverse_distance, counted};
  }
};

}  // namespace polmd
