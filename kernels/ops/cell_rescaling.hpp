// The barostats that follow the pressure. The pressure of one step chooses a deformation, which the
// next applies between its first drift and its first forces, so that no force is ever out of date.
#pragma once

#include "ops/sampling.hpp"
#include "physics/barostat.hpp"

namespace polmd {

struct RescalingState {
  Symmetric<double> flux{};  ///< Σ m v ⊗ v, summed over the drifts so far, kcal/mol
  Mat3d of_positions = diagonal(1.0).rows();
  Mat3d of_velocities = diagonal(1.0).rows();
  Piston piston{};
};

/// Applies the chosen deformation to the cell and the atoms, about a point that stays.
struct DeformCell {
  static constexpr const char* stage = "barostat";
  int count;
  Motion motion;
  Lattice* lattice;
  Vec3d fixed_point;
  const RescalingState* state;

  POLMD_INLINE void operator()(int atom) const {
    if (!motion.status->healthy()) return;
    motion.positions[atom] =
        fixed_point + (motion.positions[atom] - fixed_point) * state->of_positions;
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

/// What the kernels that choose a deformation share. They follow the sample of a step.
struct DeformationKernel {
  /// No sound run strains its cell this much at once.
  static constexpr double largest_strain = 0.2;

  static constexpr const char* stage = "barostat";
  static constexpr int count = 1;
  Motion motion;
  SampleLog log;
  int inner_steps;
  Surroundings surroundings;
  RescalingState* state;

  POLMD_INLINE const Sample& sample() const { return log.at(motion.clock->step); }
  POLMD_INLINE Symmetric<double> flux() const { return (1.0 / inner_steps) * state->flux; }

  POLMD_INLINE Symmetric<double> excess_pressure() const {
    return (1 / sample().volume) * (flux() + -1.0 * sample().virial) +
           diagonal(-surroundings.pressure);
  }

  POLMD_INLINE double thermal_energy() const {
    return surroundings.thermal_energy(sample().step, sample().kinetic_energy);
  }

  /// With a drag of 1, velocities take the inverse transpose of the deformation, as momenta do in a
  /// canonical transformation. With 0 they stay.
  POLMD_INLINE void choose(const Symmetric<double>& strain, double drag) const {
    if (!(dot(strain, strain) < largest_strain * largest_strain)) {
      motion.status->raise(Fault::cell_too_fast);
    }
    state->flux = {};
    state->of_positions = deformation_of(strain);
    state->of_velocities = Lattice::from_vectors(deformation_of(drag * strain)).reciprocal;
  }
};

/// Bussi's barostat or Berendsen's.
struct RelaxCell : DeformationKernel {
  const Lattice* lattice;
  CellRelaxation relaxation;

  POLMD_INLINE void operator()(int /*item*/) const {
    if (!motion.status->healthy()) return;
    const Symmetric<double> strain = relaxation.strain(
        excess_pressure(), thermal_energy() / sample().volume, surroundings.stream(sample().step));
    choose(surroundings.free_part(strain, *lattice), relaxation.noisy ? 1 : 0);
  }
};

/// The barostat of Nosé and Hoover.
struct PushPiston : DeformationKernel {
  double coupling;  ///< Δt/τ

  POLMD_INLINE void operator()(int /*item*/) const {
    if (!motion.status->healthy()) return;
    const int degrees = surroundings.thermostat.degrees_of_freedom;
    const double force = sample().volume * excess_pressure().trace() + 3 * flux().trace() / degrees;
    state->piston.push(force / thermal_energy(), coupling, degrees);
    choose(diagonal(state->piston.strain), 1 + 3.0 / degrees);
  }
};

}  // namespace polmd
