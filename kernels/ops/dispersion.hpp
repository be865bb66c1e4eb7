#pragma once

#include "ops/exponential_sums.hpp"
#include "ops/radial_pairs.hpp"
#include "physics/dispersion.hpp"

namespace polmd {

template <class T>
struct DispersionStrength {
  T screened;  ///< CᵢCₖ, as the mesh has it
  T damped;    ///< the same times the factor of the pair's λ
};

template <class RealType>
struct DispersionLaw {
  using Real = RealType;
  static constexpr const char* stage = "dispersion";

  template <class T>
  using Atom = NoValues<T>;

  ExponentialSums<Real> damping;
  const Padded<DispersionStrength<Real>>* strengths;  ///< for each pair of kinds
  Real beta;                                          ///< 0 without Ewald
  Taper<Real> taper;
  BondScales<Real> scales;

  const Padded<Atom<Real>>* atoms() const { return nullptr; }

  template <bool near, class T, class Lanes>
  POLMD_INLINE PairEnergy<T> evaluate(Atom<T> /*own*/, Atom<T> /*other*/,
                                      const Pair<T, Lanes>& pair) const {
    auto strength = pair.template of_kinds<DispersionStrength<T>>(strengths, damping.kind_count);
    if constexpr (near) strength.damped *= scales(pair);
    Radial<T> term =
        strength.damped * damped_dispersion(pair.inverse_distance, damping.numerators(pair));
    if (beta != 0) term = term + strength.screened * dispersion_screening(pair.distance, beta);
    if (taper.inverse_width != 0) term = taper(pair.distance, term);
    return {pair.count(T(1)) * term.energy, term.slope * pair.inverse_distance,
            pair.count(strength.damped)};
  }
};

}  // namespace polmd
