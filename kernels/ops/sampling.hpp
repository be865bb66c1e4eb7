// What a step that is printed or averaged leaves for the host.
#pragma once

#include <cstdint>

#include "ops/motion.hpp"
#include "ops/totals.hpp"
#include "physics/lattice.hpp"

namespace polmd {

struct Sample {
  std::int64_t step = 0;
  double potential_energy = 0;  ///< kcal/mol
  double kinetic_energy = 0;    ///< kcal/mol
  Symmetric<double> virial{};   ///< kcal/mol
  double volume = 0;            ///< Å³; 0 without a cell
};

/// The samples of the last steps, which the host fetches together.
struct SampleLog {
  static constexpr int capacity = 100;

  Sample* samples;
  Symmetric<double>* fast_virial;  ///< with the constraints', summed over the inner steps so far

  POLMD_INLINE Sample& at(std::int64_t step) const { return samples[step % capacity]; }
};

/// Follows each evaluation of the bonded terms but the last, and each of a middle level.
struct SampleInnerStep {
  static constexpr const char* stage = "sampling";
  static constexpr int count = 1;
  SampleLog log;
  const Totals* totals;
  double weight;  ///< the length of the level's kick, in inner steps

  POLMD_INLINE void operator()(int /*item*/) const { *log.fast_virial += weight * totals->virial; }
};

/// Follows a step. The fast part of its virial is the mean over the inner steps.
struct SampleStep {
  static constexpr const char* stage = "sampling";
  static constexpr int count = 1;
  SampleLog log;
  const Totals *slow, *fast;
  Motion motion;
  const Lattice* lattice;
  int inner_steps;

  POLMD_INLINE void operator()(int /*item*/) const {
    if (!motion.status->healthy()) return;
    const Clock& clock = *motion.clock;
    log.at(clock.step) = {
        .step = clock.step,
        .potential_energy = slow->energy + fast->energy,
        .kinetic_energy = clock.kinetic_energy,
        .virial = slow->virial + (1.0 / inner_steps) * (*log.fast_virial + fast->virial),
        .volume = lattice->volume};
    *log.fast_virial = {};
  }
};

}  // namespace polmd
