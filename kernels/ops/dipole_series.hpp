// Induced dipoles as a short perturbation series.
#pragma once

#include "ops/dipole_solver.hpp"

namespace polmd {

/// A weighted sum of the orders of the series. With no orders it is zero.
template <class Real, int sets>
struct Mixture {
  static constexpr int capacity = 7;

  const Padded<Dipoles<Real, sets>>* orders;
  int stride, order_count;
  Real weights[capacity];

  POLMD_INLINE Dipoles<Real, sets> operator[](int slot) const {
    Dipoles<Real, sets> sum{};
    for (int order = 0; order < order_count; ++order) {
      sum = sum.plus(weights[order], orders[static_cast<std::int64_t>(order) * stride + slot]);
    }
    return sum;
  }
};

/// μ₀ = αE from the first residual, or μⱼ = μⱼ₋₁ − αAμⱼ₋₁ from the residual of the order before.
template <class Real, int sets>
struct NextOrder {
  static constexpr const char* stage = "solver, series";
  int count;
  SolverVectors<Real, sets> vectors;
  const Padded<Dipoles<Real, sets>>* before;  ///< null for μ₀
  Padded<Dipoles<Real, sets>>* order;

  POLMD_INLINE void operator()(int slot) const {
    const Dipoles<Real, sets> change = vectors.stiffened(slot, vectors.residual[slot]);
    order[slot] = {before == nullptr ? change : change.plus(1, before[slot])};
  }
};

/// Puts sources together from permanent multipoles and induced dipoles, either of which may lack.
template <class Real, int sets>
struct ComposeSources {
  static constexpr const char* stage = "solver, series";
  int count;
  const Padded<SiteSource<Real, sets>>* permanent;
  Mixture<Real, sets> induced;
  Padded<SiteSource<Real, sets>>* sources;

  POLMD_INLINE void operator()(int slot) const {
    sources[slot] = {
        {permanent == nullptr ? Multipole<Real>{} : permanent[slot].permanent, induced[slot]}};
  }
};

/// Σ μ·μ₀/2α for a mixture μ.
template <class Real, int sets>
struct SeriesWork {
  static constexpr const char* stage = "solver, series";
  int count;
  Mixture<Real, sets> mixture;
  const Polarizability<Real>* polarizabilities;
  double coulomb;
  Totals* totals;

  POLMD_INLINE Totals operator()(int slot) const {
    return {coulomb * polarizabilities[slot].work(mixture[slot], mixture.orders[slot])};
  }

  POLMD_INLINE void finish(const Totals& sum) const { *totals = sum; }
};

}  // namespace polmd
