// Charges that follow the geometry, and the forces that this adds.
#pragma once

#include <array>

#include "ops/gradient_shares.hpp"
#include "ops/site_positions.hpp"
#include "ops/totals.hpp"
#include "physics/charge_flux.hpp"

namespace polmd {

/// The charge that each atom has gained, as shares like those of the gradient.
struct ChargeShares {
  double* shares;    ///< e
  const int* first;  ///< null without flux

  POLMD_INLINE double sum(int atom) const {
    double charge = 0;
    if (first == nullptr) return charge;
    for (int share = first[atom]; share < first[atom + 1]; ++share) charge += shares[share];
    return charge;
  }
};

struct FluxRecord {
  std::array<int, ChargeFlux::atom_count> atoms, charge_places, gradient_places;
  int formula;

  POLMD_INLINE PerAtom<ChargeFlux::atom_count> around_centre(const SitePositions& positions) const {
    return {positions.arm(atoms[1], atoms[0]), Vec3d{}, positions.arm(atoms[1], atoms[2])};
  }
};

struct MoveCharges {
  static constexpr const char* stage = "charge flux";
  int count;
  const FluxRecord* records;
  const ChargeFlux* formulas;
  SitePositions positions;
  ChargeShares charges;

  POLMD_INLINE void operator()(int item) const {
    const FluxRecord record = records[item];
    const auto gains = formulas[record.formula].gains(record.around_centre(positions));
    POLMD_UNROLL
    for (int i = 0; i < ChargeFlux::atom_count; ++i) {
      charges.shares[charges.first[record.atoms[i]] + record.charge_places[i]] = gains[i];
    }
  }
};

/// Σ Φᵢ ∂qᵢ/∂r. What it measures is only a virial.
template <bool measures>
struct FluxGradient {
  static constexpr const char* stage = "charge flux";
  int count;
  const FluxRecord* records;
  const ChargeFlux* formulas;
  SitePositions positions;
  const double* potentials;  ///< Φ = ∂E/∂q of each atom, kcal/(mol e)
  GradientShares gradient;
  Totals* totals;

  POLMD_INLINE auto operator()(int item) const {
    const FluxRecord record = records[item];
    const auto& atoms = record.atoms;
    const auto r = record.around_centre(positions);
    const auto work = formulas[record.formula].work(
        {potentials[atoms[0]], potentials[atoms[1]], potentials[atoms[2]]});
    PerAtom<ChargeFlux::atom_count> shares{};
    ChargeFlux::Coordinates::differentiate(work, r, shares);
    POLMD_UNROLL
    for (int i = 0; i < ChargeFlux::atom_count; ++i) {
      gradient.at(atoms[i], record.gradient_places[i]) = shares[i];
    }
    if constexpr (measures) {
      return Totals{.virial =
                        symmetric_product(r[0], shares[0]) + symmetric_product(r[2], shares[2])};
    }
  }

  POLMD_INLINE void finish(const Totals& sum) const { *totals = sum; }
};

}  // namespace polmd
