// The two-loop recursion of L-BFGS: Nocedal, Math. Comp. 35, 773 (1980). It multiplies a vector q
// by the inverse Hessian that the last steps s and the changes y of the gradient over them imply.
//
//     from the newest to the oldest:  α = s·q/s·y,  q −= αy
//     then:                           q *= γ
//     from the oldest to the newest:  q += (α − y·q/s·y) s
#pragma once

#include <cstdint>

#include "ops/totals.hpp"

namespace polmd {

/// The secants (s, y) lie in a ring.
struct SecantRing {
  static constexpr int size = 20;

  int newest;
  double scale;                     ///< γ
  double inverse_curvatures[size];  ///< 1/s·y; 0 for a place that is empty

  POLMD_INLINE int place(int age) const { return (newest + age) % size; }
};

struct RecursionScalars {
  double alphas[SecantRing::size];  ///< by age
  double factor;                    ///< of the vector that the next turn adds
};

/// One pass over q: it makes the update that the turn before has prepared, and takes the scalar
/// product for the next.
struct RecursionTurn {
  static constexpr const char* stage = "L-BFGS";
  static constexpr int middle = SecantRing::size;
  static constexpr int last = 2 * middle;
  int count;
  int turn;
  const SecantRing* ring;
  const Vec3d *steps, *changes;
  RecursionScalars* scalars;
  Vec3d* q;

  POLMD_INLINE Total operator()(int atom) const {
    Vec3d value = q[atom];
    if (turn > 0)
      value += scalars->factor * entry(turn <= middle ? changes : steps, turn - 1, atom);
    if (turn == middle) value = ring->scale * value;
    q[atom] = value;
    return {turn == last ? 0 : dot(entry(turn < middle ? steps : changes, turn, atom), value)};
  }

  POLMD_INLINE void finish(Total product) const {
    if (turn == last) return;
    const int age = age_at(turn);
    const double weight = product.value * ring->inverse_curvatures[ring->place(age)];
    if (turn < middle) scalars->alphas[age] = weight;
    scalars->factor = (turn < middle ? 0 : scalars->alphas[age]) - weight;
  }

 private:
  POLMD_INLINE static int age_at(int when) { return when < middle ? when : last - 1 - when; }

  POLMD_INLINE Vec3d entry(const Vec3d* vectors, int when, int atom) const {
    return vectors[static_cast<std::int64_t>(ring->place(age_at(when))) * count + atom];
  }
};

}  // namespace polmd
