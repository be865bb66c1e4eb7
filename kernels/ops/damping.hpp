// How each polarizable model damps a near pair. This is all that tells their kernels apart.
#pragma once

#include "ops/exponential_sums.hpp"
#include "physics/zero.hpp"

namespace polmd {

/// The ladders that an induced dipole meets.
template <class T>
struct DampedLadders {
  Ladder<T> own_field;    ///< from the own permanent multipole to the other's dipole
  Ladder<T> other_field;  ///< from the other's permanent multipole to the own dipole
  Ladder<T> mutual;       ///< between the two dipoles
};

/// Under charge penetration an atom is a point core and a smeared valence multipole. These are the
/// cores, and what the smearing of one atom or of both takes from the Coulomb ladder.
template <class T>
struct Smearing {
  T own_core, other_core;
  Ladder<T> own, other, both;
};

template <class Real>
struct Penetration {
  template <class T>
  struct Atoms {
    T own_core, other_core;  ///< e
    T own_rate, other_rate;  ///< 1/Å
  };

  const Padded<Atoms<Real>>* atoms;  ///< for each pair of kinds
  ExponentialSums<Real> both;
  Real second_weight;  ///< of one density: 1/2 for GORDON1, 0 for GORDON2

  template <class T, class Lanes>
  POLMD_INLINE Smearing<T> operator()(const Pair<T, Lanes>& pair) const {
    const auto values = pair.template of_kinds<Atoms<T>>(atoms, both.kind_count);
    const auto one_density = [&](const T& rate) {
      Ladder<T> numerators = Ladder<T>::zero();
      add_numerators(rate * pair.distance, T(1), T(second_weight), Zero{}, Zero{}, numerators);
      return ladder_of_numerators(numerators, pair.inverse_distance);
    };
    return {values.own_core, values.other_core, one_density(values.own_rate),
            one_density(values.other_rate), both(pair)};
  }
};

/// AMOEBA: point multipoles, and Thole's damping wherever a dipole is induced.
template <class Real>
struct TholeDamping {
  static constexpr bool has_cores = false;
  static constexpr bool cores_induce = false;  ///< by a field that is not damped

  const Real* thole;  ///< for each pair of kinds
  int kind_count;

  template <class T, class Lanes>
  POLMD_INLINE Zero smearing(const Pair<T, Lanes>& /*pair*/) const {
    return {};
  }

  template <class T, class Lanes, class Smeared>
  POLMD_INLINE DampedLadders<T> ladders(const Pair<T, Lanes>& pair, const Ladder<T>& coulomb,
                                        const Smeared& /*smearing*/) const {
    const Ladder<T> damped =
        thole_ladder(pair.distance, coulomb, pair.template of_kinds<T>(thole, kind_count));
    return {damped, damped, damped};
  }
};

/// AMOEBA+: penetration between permanent multipoles, and a damping of its own for their field.
template <class Real>
struct DirectDamping : TholeDamping<Real> {
  static constexpr bool has_cores = true;

  const Real* direct;  ///< for each pair of kinds
  Penetration<Real> smearing;

  template <class T, class Lanes>
  POLMD_INLINE DampedLadders<T> ladders(const Pair<T, Lanes>& pair, const Ladder<T>& coulomb,
                                        const Smearing<T>& smeared) const {
    const Ladder<T> damped =
        direct_ladder(pair.distance, coulomb, pair.template of_kinds<T>(direct, this->kind_count));
    return {damped, damped, TholeDamping<Real>::ladders(pair, coulomb, smeared).mutual};
  }
};

/// HIPPO: penetration throughout. A field is damped by the density of its source alone.
template <class Real>
struct PenetrationDamping {
  static constexpr bool has_cores = true;
  static constexpr bool cores_induce = true;

  Penetration<Real> smearing;

  template <class T, class Lanes>
  POLMD_INLINE static DampedLadders<T> ladders(const Pair<T, Lanes>& /*pair*/,
                                               const Ladder<T>& coulomb,
                                               const Smearing<T>& smeared) {
    return {coulomb.plus(T(-1), smeared.own), coulomb.plus(T(-1), smeared.other),
            coulomb.plus(T(-1), smeared.both)};
  }
};

}  // namespace polmd
