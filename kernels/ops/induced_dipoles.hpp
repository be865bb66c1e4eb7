// The induced dipoles of a site, and their history.
#pragma once

#include <cstdint>

#include "physics/vector.hpp"

namespace polmd {

/// AMOEBA induces two sets of dipoles, μᵈ and μᵖ. The kernels hold their mean (μᵈ + μᵖ)/2 and, if
/// the two differ, the half difference (μᵈ − μᵖ)/2: the same equations govern both, and only the
/// mean meets the permanent multipoles at long range. Fields are held likewise.
template <class T, int sets>
struct Dipoles {
  Vec3<T> values[sets];

  POLMD_INLINE Vec3<T>& operator[](int set) { return values[set]; }
  POLMD_INLINE const Vec3<T>& operator[](int set) const { return values[set]; }
  POLMD_INLINE const Vec3<T>& mean() const { return values[0]; }
  POLMD_INLINE Vec3<T> difference() const { return sets == 2 ? values[sets - 1] : T(0) * mean(); }

  /// These plus a multiple of others.
  POLMD_INLINE Dipoles plus(const T& factor, const Dipoles& other) const {
    Dipoles sum;
    POLMD_UNROLL
    for (int set = 0; set < sets; ++set) sum[set] = values[set] + factor * other[set];
    return sum;
  }

  POLMD_INLINE Dipoles times(const T& factor) const {
    Dipoles product;
    POLMD_UNROLL
    for (int set = 0; set < sets; ++set) product[set] = factor * values[set];
    return product;
  }

  friend POLMD_INLINE T dot(const Dipoles& a, const Dipoles& b) {
    return sets == 2 ? dot(a[0], b[0]) + dot(a[sets - 1], b[sets - 1]) : dot(a[0], b[0]);
  }
};

/// The dipoles of the latest solves, in input order, and their extrapolation.
template <class Real, int sets>
struct DipoleHistory {
  int depth;  ///< 0 without a predictor
  int atom_count;
  Dipoles<Real, sets>* solutions;  ///< a ring of `depth` arrays
  const Real* coefficients;        ///< row n − 1, of `depth`, extrapolates from n solutions
  const std::int64_t* solves;      ///< those begun
  const std::int64_t* aside;       ///< see `SolveCounts`

  POLMD_INLINE Dipoles<Real, sets> predict(int atom) const {
    Dipoles<Real, sets> guess{};
    if (depth == 0) return guess;
    const int known = *solves < depth ? static_cast<int>(*solves) : depth;
    if (*aside != 0) return at(static_cast<int>((*solves + depth - 1) % depth), atom);
    int place = static_cast<int>(*solves % depth);
    for (int age = 0; age < known; ++age) {
      place = (place == 0 ? depth : place) - 1;
      guess = guess.plus(coefficients[(known - 1) * depth + age], at(place, atom));
    }
    return guess;
  }

  POLMD_INLINE void record(int atom, const Dipoles<Real, sets>& dipoles) const {
    if (depth > 0 && *aside == 0) at(static_cast<int>((*solves - 1) % depth), atom) = dipoles;
  }

 private:
  POLMD_INLINE Dipoles<Real, sets>& at(int place, int atom) const {
    return solutions[static_cast<std::int64_t>(place) * atom_count + atom];
  }
};

}  // namespace polmd
