// How a cell deforms at constant pressure. A deformation M takes a point r to the row vector rM.
// It is lower triangular, so that a stays along x and b in the xy plane.
#pragma once

#include <cmath>
#include <cstdint>

#include "physics/lattice.hpp"
#include "physics/thermostat.hpp"

namespace polmd {

enum class CellFreedom : std::uint8_t {
  isotropic,
  semi_isotropic,  ///< x and y together, z apart
  anisotropic,     ///< every length, and the tilts that are not zero
};

/// What every barostat couples the cell to.
struct Surroundings {
  double pressure;  ///< P₀, kcal/mol/Å³
  CellFreedom freedom;
  Thermostat thermostat;

  /// That of the bath or, without one, that of the atoms themselves.
  POLMD_INLINE double thermal_energy(std::int64_t step, double kinetic_energy) const {
    if (thermostat.method != Heating::none) return thermostat.bath.at(step);
    return 2 * kinetic_energy / thermostat.degrees_of_freedom;
  }

  POLMD_INLINE RandomStream stream(std::int64_t step) const {
    return {.seed = thermostat.seed, .purpose = Purpose::barostat, .step = step};
  }

  /// The part of a strain that the cell is free to follow.
  POLMD_INLINE Symmetric<double> free_part(const Symmetric<double>& strain,
                                           const Lattice& lattice) const {
    if (freedom == CellFreedom::isotropic) return diagonal(strain.trace() / 3);
    const double in_plane = (strain.xx + strain.yy) / 2;
    if (freedom == CellFreedom::semi_isotropic) return {in_plane, in_plane, strain.zz, 0, 0, 0};
    const auto& [a, b, c] = lattice.vectors;
    return {strain.xx,
            strain.yy,
            strain.zz,
            b.x == 0 ? 0 : strain.xy,
            c.x == 0 ? 0 : strain.xz,
            c.y == 0 ? 0 : strain.yz};
  }
};

/// From the logarithms of the three scales, and the three shears.
POLMD_INLINE Mat3d deformation_of(const Symmetric<double>& strain) {
  return {{std::exp(strain.xx), 0, 0},
          {strain.xy, std::exp(strain.yy), 0},
          {strain.xz, strain.yz, std::exp(strain.zz)}};
}

/// Stochastic cell rescaling: Bernetti and Bussi, J. Chem. Phys. 153, 114107 (2020). Without its
/// noise it is Berendsen's barostat.
struct CellRelaxation {
  double mobility;  ///< βΔt/3τ, Å³ mol/kcal
  bool noisy;

  /// ε = βΔt/3τ (P − P₀) + √(2kT₀ βΔt/3τV) ξ for each element of the pressure tensor.
  POLMD_INLINE Symmetric<double> strain(const Symmetric<double>& excess_pressure,
                                        double thermal_pressure, const RandomStream& stream) const {
    const double spread = noisy ? std::sqrt(2 * mobility * thermal_pressure) : 0;
    const Vec3d scales = stream[0].normal;
    const Vec3d shears = stream[1].normal;
    return mobility * excess_pressure +
           spread * Symmetric<double>{scales.x, scales.y, scales.z, shears.x, shears.y, shears.z};
  }
};

/// The isotropic piston of Martyna, Tobias and Klein, J. Chem. Phys. 101, 4177 (1994). Lengths grow
/// at the rate η, and velocities shrink at (1 + 3/N) η, for N degrees of freedom. It has the mass
/// W = (N + 1) kT₀τ², and a chain of its own.
struct Piston {
  double strain = 0;  ///< ηΔt
  NoseHooverChain chain{};

  /// Advances W η′ = 3V(P − P₀) + 6K/N by a step, given that force over kT₀, and Δt/τ.
  POLMD_INLINE void push(double force, double coupling, int degrees_of_freedom) {
    const double mass = (degrees_of_freedom + 1) / (coupling * coupling);
    strain += force / mass;
    strain *= chain.advance(coupling, mass * strain * strain, 1);
  }
};

/// The Monte Carlo barostat's moves. Each is as likely as the one that undoes it.
struct VolumeMoves {
  static constexpr int draws = 4;  ///< that a move takes from its stream

  double largest;          ///< change of the volume, Å³
  double isotropic_share;  ///< of the moves of a cell that has other freedom too

  /// A move that would leave no volume becomes none at all.
  POLMD_INLINE Symmetric<double> strain(const Surroundings& surroundings, const Lattice& lattice,
                                        const RandomStream& stream) const {
    const double change = (2 * stream[0].uniform - 1) * largest / lattice.volume;
    if (change <= -1) return {};
    const double growth = std::log1p(change);
    if (stream[1].uniform < isotropic_share) return diagonal(growth / 3);

    const double choice = stream[2].uniform;
    const double z_share = surroundings.freedom == CellFreedom::semi_isotropic ? 0.5 : 1.0 / 3;
    const Vec3d axis = choice < z_share   ? Vec3d{0, 0, 1}
                       : choice < 2.0 / 3 ? Vec3d{0, 1, 0}
                                          : Vec3d{1, 0, 0};
    // Half the moves of a tilted cell are shears, at constant volume.
    const Vec3d tilt = largest / (2 * lattice.volume) * stream[3].normal;
    const auto shear = surroundings.free_part({0, 0, 0, tilt.x, tilt.y, tilt.z}, lattice);
    if (dot(shear, shear) > 0 && stream[3].uniform < 0.5) return shear;
    return surroundings.free_part(growth * Symmetric<double>{axis.x, axis.y, axis.z, 0, 0, 0},
                                  lattice);
  }
};

}  // namespace polmd
