// The ladders of a pair, after scaling, damping and Ewald's screening.
#pragma once

#include <numbers>

#include "ops/damping.hpp"

namespace polmd {

template <class T>
struct PairScales {
  T multipole;   ///< m
  T mean;        ///< (d + p)/2
  T difference;  ///< (d − p)/2
  T mutual;      ///< u, or HIPPO's w
};

/// The ladders of a near pair. Under Ewald a ladder B with scale s becomes W − C + sB.
template <class T, class Smeared>
struct NearLadders {
  Ladder<T> permanent;    ///< between permanent multipoles, cores included
  Ladder<T> own_mean;     ///< from the own permanent multipole to the other's mean dipole
  Ladder<T> other_mean;   ///< from the other's permanent multipole to the own mean dipole
  Ladder<T> difference;   ///< from a permanent multipole to the half difference
  Ladder<T> mutual;       ///< between induced dipoles
  Ladder<T> bare_mutual;  ///< the same without Ewald's screening
  PairScales<T> scales;
  Smeared smearing;  ///< the ladders above smear the cores too, which the caller takes back
};

/// A decoupled atom may lie on top of another. Its multipoles vanish, and with this pair the ladder
/// that they multiply stays finite.
template <class T, class Lanes>
POLMD_INLINE Pair<T, Lanes> kept_apart(Pair<T, Lanes> pair) {
  pair.inverse_distance = lesser(pair.inverse_distance, T(100));
  return pair;
}

template <class RealType, template <class> class DampingType>
struct Screening {
  using Real = RealType;
  using Damping = DampingType<Real>;

  Real beta;       ///< 0 without Ewald
  Real mesh_beta;  ///< 0 without a mesh
  const Padded<PairScales<Real>>* scales;
  int scale_count;
  Damping damping;

  template <class T, class Lanes>
  POLMD_INLINE Ladder<T> far(const Pair<T, Lanes>& pair) const {
#ifndef __CUDA_ARCH__
    // The same ladder without an exponential. Molecules in the gas run on the CPU.
    if (beta == 0) return coulomb_ladder(pair.inverse_distance);
#endif
    return ewald_ladder(pair.distance, pair.inverse_distance, beta);
  }

  template <class T, class Lanes>
  POLMD_INLINE auto near(const Pair<T, Lanes>& listed) const {
    const Pair<T, Lanes> pair = kept_apart(listed);
    const auto scale = look_up<PairScales<T>>(scales, scale_count, pair.scaling);
    const Ladder<T> coulomb = coulomb_ladder(pair.inverse_distance);
    auto smearing = damping.smearing(pair);
    const DampedLadders<T> damped = damping.ladders(pair, coulomb, smearing);
    const Ladder<T> excluded = far(pair).plus(T(-1), coulomb);
    Ladder<T> permanent = coulomb;
    if constexpr (Damping::has_cores) permanent = coulomb.plus(T(-1), smearing.both);
    return NearLadders<T, decltype(smearing)>{
        .permanent = excluded.plus(scale.multipole, permanent),
        .own_mean = excluded.plus(scale.mean, damped.own_field),
        .other_mean = excluded.plus(scale.mean, damped.other_field),
        .difference = damped.other_field.times(scale.difference),
        .mutual = excluded.plus(scale.mutual, damped.mutual),
        .bare_mutual = damped.mutual.times(scale.mutual),
        .scales = scale,
        .smearing = smearing};
  }

  /// The mesh includes a site's own Gaussian, whose potential the self term takes back: 2β/√π times
  /// the site's charge.
  POLMD_INLINE Real self_potential() const {
    return 2 * std::numbers::inv_sqrtpi_v<Real> * mesh_beta;
  }

  /// The same for the field: 4β³/3√π times the site's dipole.
  POLMD_INLINE Real self_field() const {
    return Real(2) / 3 * mesh_beta * mesh_beta * self_potential();
  }
};

}  // namespace polmd
