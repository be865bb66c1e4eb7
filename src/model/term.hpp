#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace polmd {

/// The energy terms, in the order in which they are reported.
enum class Term : std::uint8_t {
  bond,
  angle,
  stretch_bend,
  urey_bradley,
  out_of_plane_bend,
  improper_dihedral,
  improper_torsion,
  torsion,
  pi_torsion,
  stretch_torsion,
  angle_torsion,
  torsion_torsion,
  van_der_waals,
  repulsion,
  dispersion,
  charge,
  multipole,
  polarization,
  charge_transfer,
  snap,
  zbl,
  restraint,
};

/// Tinker's labels, which drivers parse.
inline constexpr auto term_labels = std::to_array<std::string_view>({
    "Bond Stretching",      "Angle Bending",     "Stretch-Bend",
    "Urey-Bradley",         "Out-of-Plane Bend", "Improper Dihedral",
    "Improper Torsion",     "Torsional Angle",   "Pi-Orbital Torsion",
    "Stretch-Torsion",      "Angle-Torsion",     "Torsion-Torsion",
    "Van der Waals",        "Repulsion",         "Dispersion",
    "Charge-Charge",        "Atomic Multipoles", "Polarization",
    "Charge Transfer",      "SNAP Potential",    "ZBL Repulsion",
    "Geometric Restraints",
});

constexpr std::string_view label(Term term) {
  return term_labels.at(static_cast<std::size_t>(term));
}

}  // namespace polmd
