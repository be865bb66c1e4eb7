#pragma once

#include "physics/vector.hpp"

namespace polmd {

/// What a force kernel sums over the system when it is asked to measure.
struct Totals {
  double energy = 0;           ///< kcal/mol
  Symmetric<double> virial{};  ///< Σ r ⊗ ∂E/∂r, kcal/mol
  double interactions = 0;

  POLMD_INLINE void merge(const Totals& other) {
    energy += other.energy;
    virial += other.virial;
    interactions += other.interactions;
  }
};

}  // namespace polmd
