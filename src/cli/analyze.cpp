#include <fmt/format.h>
#include <unistd.h>

#include <cctype>
#include <cmath>
#include <iostream>

#include "cli/frames.hpp"
#include "cli/reports.hpp"
#include "cli/session.hpp"
#include "forces/evaluator.hpp"
#include "model/molecules.hpp"
#include "tasks/moments.hpp"

namespace polmd::cli {
namespace {

struct Analyses {
  bool energy = false;
  bool moments = false;
  bool virial = false;
};

void choose(Analyses& chosen, const std::string& letters) {
  for (const unsigned char letter : letters) {
    if (letter == ',' || std::isspace(letter) != 0) continue;
    const auto capital = static_cast<char>(std::toupper(letter));
    if (capital == 'E') {
      chosen.energy = true;
    } else if (capital == 'M') {
      chosen.moments = true;
    } else if (capital == 'V') {
      chosen.virial = true;
    } else {
      throw UsageError(fmt::format("analysis {} in '{}' is not supported; choose from E, M and V",
                                   capital, letters));
    }
  }
}

/// The letters come from the command line, else from a pipe.
Analyses chosen_analyses(const Arguments& arguments) {
  Analyses chosen;
  for (const std::string& answer : arguments.answers) choose(chosen, answer);
  if (arguments.answers.empty() && isatty(STDIN_FILENO) == 0) {
    std::string line;
    std::getline(std::cin, line);
    choose(chosen, line);
  }
  if (!chosen.moments && !chosen.virial) chosen.energy = true;
  return chosen;
}

void print_energies(const Evaluation& evaluation, Digits digits) {
  print_total_energy(evaluation.energy, digits);
  fmt::print("\n Energy Component Breakdown :           Kcal/mole        Interactions\n\n");
  for (const auto& [term, energy, interactions] : evaluation.terms) {
    if (interactions == 0 && energy == 0) continue;
    fmt::print(" {:24}{} {:16}\n", label(term), digits.within(energy, 24), interactions);
  }
}

void print_line(std::string_view label, const std::string& values, std::string_view unit = {}) {
  fmt::print("\n {:35}{}{}\n", label, values, unit);
}

void print_electric_moments(const ElectricMoments& moments, double dielectric) {
  const double dipole = norm(moments.dipole);
  print_line("Total Electric Charge :", fixed(moments.charge, 13, 5), " Electrons");
  print_line("Dipole Moment Magnitude :", fixed(dipole, 13, 3), " Debye");
  print_line("Dipole X,Y,Z-Components :", fixed(moments.dipole, 13, 3));
  fmt::print("\n{}", matrix_lines(" Quadrupole Moment Tensor :", moments.quadrupole.rows(),
                                  "      (Buckinghams)"));
  print_line("Principal Axes Quadrupole :",
             fixed(principal_axes(moments.quadrupole).values, 13, 3));
  if (dielectric == 1) return;

  const double screening = std::sqrt(dielectric);
  print_line("Dielectric Constant :", fixed(dielectric, 13, 3));
  print_line("Effective Total Charge :", fixed(moments.charge / screening, 13, 5), " Electrons");
  print_line("Effective Dipole Moment :", fixed(dipole / screening, 13, 3), " Debye");
}

void print_mass_moments(const MassMoments& moments) {
  print_line("Radius of Gyration :", fixed(moments.gyration_radius, 13, 3), " Angstroms");
  print_line("Center of Mass Coordinates :", fixed(moments.centre, 13, 6));
  fmt::print("\n Moments of Inertia and Principal Axes :\n\n{:>32}{:>43}\n\n",
             "Moments (amu Ang^2)", "X-, Y- and Z-Components of Axes");
  const auto [values, axes] = principal_axes(moments.inertia);
  for (int i = 0; i < 3; ++i)
    fmt::print("{}{:9}{}\n", fixed(values[i], 27, 3), "", fixed(axes[i], 13, 6));
}

/// The dipole of a periodic system with ions depends on their images, so molecules are wrapped.
void print_moments(const Input& input, Configuration frame, const ForceField& force_field) {
  if (frame.cell.periodic()) wrap_molecules(frame.positions, input.topology, frame.cell);
  const MassMoments mass = mass_moments(frame.positions, input.system.masses);
  print_electric_moments(electric_moments(frame.positions, mass.centre, force_field.multipoles(),
                                          force_field.induced_dipoles()),
                         input.keywords.real("dielectric"));
  print_mass_moments(mass);
}

void print_virial(const Symmetric<double>& virial, const Lattice& lattice, int atom_count) {
  fmt::print("\n{}", matrix_lines(" Internal Virial Tensor :", virial.rows()));
  if (!lattice.periodic()) return;
  fmt::print("\n");
  print_pressure(" Pressure (Temp 298 K) :", virial, lattice, atom_count);
}

void analyze(const Arguments& arguments) {
  const Input input = open_input(arguments, Use::energy);
  const Analyses chosen = chosen_analyses(arguments);
  if (chosen.moments) input.keywords.check(Use::moments);
  const Hardware hardware =
      open_hardware(arguments, input, {.evaluations = input.rough_frame_count});
  Evaluator evaluator(*hardware.device, input.system, input.configuration, hardware.precision);

  for_each_frame(input, [&](const Configuration& frame) {
    const Lattice lattice = frame.cell.lattice();
    const Evaluation evaluation = evaluator.evaluate(
        frame.positions, lattice, chosen.energy ? Detail::breakdown : Detail::totals);
    if (chosen.energy) print_energies(evaluation, digits_of(input));
    if (chosen.moments) print_moments(input, frame, evaluator.force_field());
    if (chosen.virial) print_virial(evaluation.virial, lattice, input.system.atom_count());
  });
}

}  // namespace

Command analyze_command() {
  return {.name = "analyze",
          .summary = "Energy terms, moments and virial of every frame",
          .answers =
              "[LETTERS]\n"
              "E: total energy and its terms (the default)\n"
              "M: charge, dipole, quadrupole and inertia\n"
              "V: virial and pressure",
          .example = "engine analyze system.arc params.key E,M",
          .options = {},
          .run = analyze};
}

}  // namespace polmd::cli
