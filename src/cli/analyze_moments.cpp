// analyze M: the moments of charge and mass.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "cli/analyses.hpp"
#include "model/molecules.hpp"
#include "tasks/moments.hpp"

namespace polmd::cli {
namespace {

void print_moment(std::string_view label, const std::string& values, std::string_view unit = {}) {
  fmt::print("\n {:35}{}{}\n", label, values, unit);
}

void print_electric_moments(const ElectricMoments& moments, double dielectric) {
  const double dipole = norm(moments.dipole);
  print_moment("Total Electric Charge :", fixed(moments.charge, 13, 5), " Electrons");
  print_moment("Dipole Moment Magnitude :", fixed(dipole, 13, 3), " Debye");
  print_moment("Dipole X,Y,Z-Components :", fixed(moments.dipole, 13, 3));
  fmt::print("\n{}", matrix_lines(" Quadrupole Moment Tensor :", moments.quadrupole.rows(),
                                  "      (Buckinghams)"));
  print_moment("Principal Axes Quadrupole :",
               fixed(principal_axes(moments.quadrupole).values, 13, 3));
  if (dielectric == 1) return;

  const double screening = std::sqrt(dielectric);
  print_moment("Dielectric Constant :", fixed(dielectric, 13, 3));
  print_moment("Effective Total Charge :", fixed(moments.charge / screening, 13, 5), " Electrons");
  print_moment("Effective Dipole Moment :", fixed(dipole / screening, 13, 3), " Debye");
}

void print_mass_moments(const MassMoments& moments) {
  print_moment("Radius of Gyration :", fixed(moments.gyration_radius, 13, 3), " Angstroms");
  print_moment("Center of Mass Coordinates :", fixed(moments.centre, 13, 6));
  fmt::print("\n Moments of Inertia and Principal Axes :\n\n{:>32}{:>43}\n\n",
             "Moments (amu Ang^2)", "X-, Y- and Z-Components of Axes");
  const auto [values, axes] = principal_axes(moments.inertia);
  for (int i = 0; i < 3; ++i)
    fmt::print("{}{:9}{}\n", fixed(values[i], 27, 3), "", fixed(axes[i], 13, 6));
}

}  // namespace

/// The dipole of a periodic system with ions depends on their images, so molecules are wrapped.
void print_moments(const Input& input, Configuration frame, const ForceField& force_field,
                   Json& result) {
  if (frame.cell.periodic()) wrap_molecules(frame.positions, input.topology, frame.cell);
  std::vector<Multipole<double>> multipoles = force_field.multipoles();
  std::vector<Vec3d> induced = force_field.induced_dipoles();
  const auto leave_out = [&](int atom) {
    if (!multipoles.empty()) multipoles[atom] = {};
    if (!induced.empty()) induced[atom] = {};
  };
  std::ranges::for_each(input.keywords.listed_atoms("exc-moment", input.system.atom_count()),
                        leave_out);
  std::vector<double> active_masses = input.system.masses;
  for (int atom = 0; atom < input.system.atom_count(); ++atom) {
    if (!input.system.inactive.has(atom)) continue;
    leave_out(atom);
    active_masses[atom] = 0;
  }
  const ElectricMoments electric = electric_moments(
      frame.positions, mass_moments(frame.positions, active_masses).centre, multipoles, induced);
  const MassMoments mass = mass_moments(frame.positions, input.system.masses);
  print_electric_moments(electric, input.keywords.real("dielectric"));
  print_mass_moments(mass);
  result.set("moments", {{"charge_e", electric.charge},
                         {"dipole_debye", electric.dipole},
                         {"quadrupole_buckingham", electric.quadrupole.rows()},
                         {"gyration_radius_angstrom", mass.gyration_radius},
                         {"centre_of_mass_angstrom", mass.centre},
                         {"inertia_amu_angstrom2", mass.inertia.rows()}});
}

}  // namespace polmd::cli
