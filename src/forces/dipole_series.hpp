#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "forces/eigenvectors.hpp"
#include "forces/force_term.hpp"
#include "ops/dipole_series.hpp"

namespace polmd {

/// Dipoles μ = Σ mⱼ μⱼ, with μ₀ = αE and μⱼ = αTμⱼ₋₁: the OPT method, J. Chem. Phys. 145, 164101
/// (2016). Direct polarization is the series of one term.
template <class Real, int sets>
class DipoleSeries {
 public:
  using Vector = Padded<Dipoles<Real, sets>>;

  struct Correction {
    Mixture<Real, sets> dipoles;
    double weight;
  };

  DipoleSeries(const DeviceState& state, const std::vector<double>& weights)
      : atom_count_(state.atom_count),
        weights_(weights),
        orders_(state.device, weights.size() * state.atom_count) {}

  int size() const { return static_cast<int>(weights_.size()); }
  Vector* order(int index) const {
    return orders_.data() + static_cast<std::ptrdiff_t>(index) * atom_count_;
  }
  Mixture<Real, sets> sum() const { return mixture(weights_); }

  /// The forces of mutual dipoles have the term μ·∂Tμ, where the series needs Σ mⱼ₊ₗ₊₁ μⱼ·∂Tμₗ. The
  /// difference is a quadratic form in the orders, and its eigenvectors make it a sum of the
  /// energies of single sets of dipoles.
  std::vector<Correction> corrections() const {
    const auto form = [this](int j, int l) {
      return (j + l + 1 < size() ? weights_[j + l + 1] : 0) - weights_[j] * weights_[l];
    };
    std::vector<Correction> result;
    for (const auto& [value, components] : eigenvectors(size(), form)) {
      result.push_back({mixture(components), value});
    }
    return result;
  }

  /// Completes that functional to the energy −μ·E/2.
  Program work(const Polarizability<Real>* polarizabilities, double coulomb, Totals* totals) const {
    std::vector<double> weights = weights_;
    for (int j = 0; j < size(); ++j) weights[j] *= j + 1;
    return Program().launch(
        SeriesWork<Real, sets>{atom_count_, mixture(weights), polarizabilities, coulomb, totals});
  }

 private:
  Mixture<Real, sets> mixture(const std::vector<double>& weights) const {
    Mixture<Real, sets> result{orders_.data(), atom_count_, size(), {}};
    std::ranges::copy(weights, result.weights);
    return result;
  }

  int atom_count_;
  std::vector<double> weights_;
  Buffer<Vector> orders_;
};

}  // namespace polmd
