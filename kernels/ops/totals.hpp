#pragma once

#include "physics/vector.hpp"

namespace polmd {

/// The sum of one number from each item.
struct Total {
  double value = 0;

  POLMD_INLINE void merge(const Total& other) { value += other.value; }
};

/// A team kernel whose sum nobody wants, which spares its blocks their meeting.
template <class Kernel>
struct Unsummed : Kernel {
  template <class Team>
  POLMD_INLINE void operator()(int item, const Team& team) const {
    Kernel::operator()(item, team);
  }
};

struct TensorTotal {
  Symmetric<double> value{};

  POLMD_INLINE void merge(const TensorTotal& other) { value += other.value; }
};

/// What a force kernel sums over the system when it is asked to measure.
struct Totals {
  double energy = 0;           ///< kcal/mol
  Symmetric<double> virial{};  ///< Σ r ⊗ ∂E/∂r, kcal/mol
  double interactions = 0;

  POLMD_INLINE void merge(const Totals& other) {
    energy += other.energy;
    virial += other.virial;
    interactions += other.interactions;
  }
};

/// What one atom's pairs add to the totals, in the precision of the pair kernel.
template <class T, bool measures>
struct PairTotals {
  T energy, interactions;
  Symmetric<T> virial;

  POLMD_INLINE void add(const T& pair_energy, const Vec3<T>& r, const Vec3<T>& by_r,
                        const T& count) {
    energy += pair_energy;
    virial += symmetric_product(r, by_r);
    interactions += count;
  }

  /// Each pair is visited from both sides.
  POLMD_INLINE Totals halved(double factor) const {
    return {factor / 2 * energy, factor / 2 * convert<double>(virial), interactions / 2.0};
  }
};

template <class T>
struct PairTotals<T, false> {
  POLMD_INLINE void add(const T& /*pair_energy*/, const Vec3<T>& /*r*/, const Vec3<T>& /*by_r*/,
                        const T& /*count*/) {}
};

/// The same with the gradient on that atom. `by_r` is ∂E/∂r, for the r that leads away from it.
template <class T, bool measures>
struct GradientSums : PairTotals<T, measures> {
  Vec3<T> gradient;

  POLMD_INLINE void add_pair(const T& pair_energy, const Vec3<T>& r, const Vec3<T>& by_r,
                             const T& count) {
    gradient -= by_r;
    this->add(pair_energy, r, by_r, count);
  }
};

/// Adds up the totals of several kernels.
struct SumTotals {
  static constexpr const char* stage = "totals";
  int count;
  const Totals* const* parts;
  Totals* total;

  POLMD_INLINE Totals operator()(int part) const { return *parts[part]; }
  POLMD_INLINE void finish(const Totals& sum) const { *total = sum; }
};

}  // namespace polmd
