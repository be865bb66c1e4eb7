#pragma once

#include "ops/pair_list.hpp"
#include "physics/exponential_ladder.hpp"

namespace polmd {

/// A sum of exponentials for each pair of kinds. Shorter sums are filled up with zeros, so that all
/// lanes take the same path.
template <class Real>
struct ExponentialSums {
  const Padded<Exponential<Real>>* terms;  ///< term_count × kind_count × kind_count
  int term_count, kind_count;

  template <class T, class Lanes>
  POLMD_INLINE Ladder<T> numerators(const Pair<T, Lanes>& pair) const {
    Ladder<T> sum = Ladder<T>::zero();
    for (int index = 0; index < term_count; ++index) {
      const auto term = pair.template of_kinds<Exponential<T>>(
          terms + index * kind_count * kind_count, kind_count);
      const auto& w = term.weights;
      add_numerators(term.rate * pair.distance, w[0], w[1], w[2], w[3], sum);
    }
    return sum;
  }

  template <class T, class Lanes>
  POLMD_INLINE Ladder<T> operator()(const Pair<T, Lanes>& pair) const {
    return ladder_of_numerators(numerators(pair), pair.inverse_distance);
  }
};

}  // namespace polmd
