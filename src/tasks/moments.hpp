// The moments of a system's charge and mass, about its centre of mass.
#pragma once

#include <span>

#include "physics/multipole.hpp"

namespace polmd {

struct ElectricMoments {
  double charge = 0;               ///< e
  Vec3d dipole{};                  ///< debye
  Symmetric<double> quadrupole{};  ///< traceless, buckingham
};

struct MassMoments {
  Vec3d centre{};               ///< of mass, Å
  Symmetric<double> inertia{};  ///< g/mol Å²
  double gyration_radius = 0;   ///< with all atoms weighted alike, as in Tinker, Å
};

struct PrincipalAxes {
  Vec3d values;  ///< ascending
  Mat3d axes;    ///< a row for each value; right-handed
};

MassMoments mass_moments(std::span<const Vec3d> positions, std::span<const double> masses);

/// The multipoles are in the laboratory frame. They and the induced dipoles may be empty.
ElectricMoments electric_moments(std::span<const Vec3d> positions, const Vec3d& origin,
                                 std::span<const Multipole<double>> multipoles,
                                 std::span<const Vec3d> induced_dipoles);

PrincipalAxes principal_axes(const Symmetric<double>& tensor);

}  // namespace polmd
