// Bussi's and Berendsen's barostats. The pressure of one step chooses a deformation, which the next
// applies between its first drift and its first forces, so that no force is ever out of date.
#pragma once

#include "ops/sampling.hpp"
#include "physics/barostat.hpp"

namespace polmd {

struct RescalingState {
  Symmetric<double> flux{};  ///< Σ m v ⊗ v, summed over the drifts so far, kcal/mol
  Mat3d of_positions = diagonal(1.0).rows();
  Mat3d of_velocities = diagonal(1.0).rows();
};

struct DeformCell {
  static constexpr const char* stage = "barostat";
  int count;
  Motion motion;
  Lattice* lattice;
  const RescalingState* state;

  POLMD_INLINE void operator()(int atom) const {
    if (!motion.status->healthy()) return;
    motion.positions[atom] = motion.positions[atom] * state->of_positions;
    motion.velocities[atom] = motion.velocities[atom] * state->of_velocities;
    if (atom == 0) *lattice = Lattice::from_vectors(lattice->vectors * state->of_positions);
  }
};

/// Follows each drift. With these velocities, unlike those at whole steps, a stiff bond adds
/// nothing to the mean pressure, however long the step.
struct SumMomentumFlux {
  static constexpr const char* stage = "barostat";
  int count;
  Motion motion;
  RescalingState* state;

  POLMD_INLINE TensorTotal operator()(int atom) const {
    const Vec3d velocity = motion.velocities[atom];
    return {motion.masses[atom] / units::kcal * symmetric_product(velocity, velocity)};
  }

  POLMD_INLINE void finish(const TensorTotal& sum) const { state->flux += sum.value; }
};

/// Follows the sample of a step.
struct ChooseDeformation {
  /// No sound run strains its cell this much at once.
  static constexpr double largest_strain = 0.2;

  static constexpr const char* stage = "barostat";
  static constexpr int count = 1;
  Motion motion;
  const Lattice* lattice;
  SampleLog log;
  int inner_steps;
  Surroundings surroundings;
  CellRelaxation relaxation;
  RescalingState* state;

  POLMD_INLINE void operator()(int /*item*/) const {
    if (!motion.status->healthy()) return;
    const Sample& sample = log.at(motion.clock->step);
    const double per_volume = 1 / sample.volume;
    const Symmetric<double> pressure =
        per_volume * ((1.0 / inner_steps) * state->flux + -1.0 * sample.virial);
    const Symmetric<double> strain = surroundings.free_part(
        relaxation.strain(
            pressure + diagonal(-surroundings.pressure),
            per_volume * surroundings.thermal_energy(sample.step, sample.kinetic_energy),
            surroundings.stream(sample.step)),
        *lattice);
    if (!(dot(strain, strain) < largest_strain * largest_strain)) {
      motion.status->raise(Fault::cell_too_fast);
    }
    *state = {.of_positions = deformation_of(strain)};
    // Velocities take the inverse transpose, as momenta do in a canonical transformation.
    if (relaxation.noisy)
      state->of_velocities = Lattice::from_vectors(state->of_positions).reciprocal;
  }
};

}  // namespace polmd
