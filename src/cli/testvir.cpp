#include <fmt/format.h>

#include "cli/frames.hpp"
#include "cli/reports.hpp"
#include "cli/session.hpp"
#include "tasks/derivatives.hpp"

namespace polmd::cli {
namespace {

void print_virials(const Symmetric<double>& analytical, const Mat3d& numerical,
                   const Lattice& lattice, int atom_count, Json& result) {
  result.set("analytical_virial_kcal_mol", analytical.rows());
  result.set("numerical_virial_kcal_mol", numerical);
  fmt::print("\n{}", matrix_lines(" Analytical Virial Tensor :", analytical.rows()));
  if (lattice.periodic()) {
    // The strain changes the vectors by L ε, so ∂E/∂L = L⁻ᵀ ∂E/∂ε.
    fmt::print("\n{}\n{}", matrix_lines(" Lattice Vectors (Lvec) :", lattice.vectors),
               matrix_lines(" dE/dLvec Derivatives :", lattice.reciprocal * numerical));
  }
  fmt::print("\n{}", matrix_lines(" Numerical Virial Tensor :", numerical));
  if (!lattice.periodic()) return;
  fmt::print("\n");
  result.set("analytical_pressure_atm",
             print_pressure(" Pressure (Analytical, 298 K) :", analytical, lattice, atom_count));
  result.set("numerical_pressure_atm",
             print_pressure(" Pressure (Numerical, 298 K) :", symmetric_part(numerical), lattice,
                            atom_count));
}

void testvir(const Arguments& arguments) {
  constexpr double evaluations_per_frame = 1 + 2 * 9;
  const Input input = open_input(arguments, Use::energy);
  const Hardware hardware = open_hardware(
      arguments, input, {.evaluations = evaluations_per_frame * input.rough_frame_count});
  Evaluator evaluator(*hardware.device, input.system, input.configuration, hardware.precision);
  FiniteDifferences differences(*hardware.device, input.system, input.configuration);

  for_each_frame(input, [&](const Configuration& frame, Json& result) {
    const Lattice lattice = frame.cell.lattice();
    const Symmetric<double> analytical = evaluator.evaluate(frame.positions, lattice).virial;
    print_virials(analytical, differences.virial(frame), lattice, input.system.atom_count(),
                  result);
  });
}

}  // namespace

Command testvir_command() {
  return {.name = "testvir",
          .summary = "Analytical against numerical virial, for every frame",
          .answers = "",
          .example = "engine testvir system.xyz params.key",
          .options = {},
          .run = testvir};
}

}  // namespace polmd::cli
