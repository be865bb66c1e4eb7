// The thermodynamic state of a step, and its mean over a block of steps.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "ops/sampling.hpp"
#include "physics/units.hpp"

namespace polmd {

template <class Quantity>
struct Observables {
  Quantity total_energy{}, potential_energy{}, kinetic_energy{};  ///< kcal/mol
  Quantity temperature{};                                         ///< K
  Quantity pressure{};                                            ///< atm; 0 without a cell
  Quantity density{};                                             ///< g/cm³; 0 without a cell
};

/// In g/cm³, from g/mol and Å³.
inline double mass_density(double mass, double volume) {
  constexpr double cubic_centimetre = 1e24;  // Å³
  return mass / units::avogadro * cubic_centimetre / volume;
}

/// (2K − tr W)/3V in atm, from kcal/mol and Å³.
inline double virial_pressure(double kinetic_energy, const Symmetric<double>& virial,
                              double volume) {
  return units::atmospheres * (2 * kinetic_energy - virial.trace()) / (3 * volume);
}

/// `mass` is that of the whole system, in g/mol.
inline Observables<double> observe(const Sample& sample, int degrees_of_freedom, double mass) {
  const double kinetic = sample.kinetic_energy;
  const bool has_cell = sample.volume > 0;
  return {.total_energy = sample.potential_energy + kinetic,
          .potential_energy = sample.potential_energy,
          .kinetic_energy = kinetic,
          .temperature = 2 * kinetic / (degrees_of_freedom * units::gas_constant),
          .pressure = has_cell ? virial_pressure(kinetic, sample.virial, sample.volume) : 0,
          .density = has_cell ? mass_density(mass, sample.volume) : 0};
}

/// A mean and a standard deviation by Welford's updates, which a large mean does not spoil.
class Statistic {
 public:
  void add(double value) {
    const double offset = value - mean_;
    mean_ += offset / static_cast<double>(++count_);
    squares_ += offset * (value - mean_);
  }

  double mean() const { return mean_; }
  double deviation() const { return std::sqrt(squares_ / static_cast<double>(count_)); }

 private:
  std::int64_t count_ = 0;
  double mean_ = 0;
  double squares_ = 0;
};

inline void add(Observables<Statistic>& block, const Observables<double>& step) {
  block.total_energy.add(step.total_energy);
  block.potential_energy.add(step.potential_energy);
  block.kinetic_energy.add(step.kinetic_energy);
  block.temperature.add(step.temperature);
  block.pressure.add(step.pressure);
  block.density.add(step.density);
}

/// Whether a step counts towards the averages of its block. Energies and the virial cost time, so
/// a block takes evenly spaced steps that end on its last: at least ten, at most 100 steps apart.
inline bool counts_for_average(std::int64_t step, std::int64_t block_length) {
  if (block_length == 0) return false;
  const std::int64_t spacing = std::clamp<std::int64_t>(block_length / 10, 1, 100);
  const std::int64_t steps_left = block_length - 1 - (step - 1) % block_length;
  return steps_left % spacing == 0;
}

}  // namespace polmd
