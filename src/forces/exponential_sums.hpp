// The functions of two exponential densities, as sums that stay accurate for any two exponents.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "forces/force_term.hpp"
#include "ops/exponential_sums.hpp"

namespace polmd {

enum class DensityPair : std::uint8_t {
  gordon1,  ///< what two densities exp(−ar) take from the Coulomb ladder
  gordon2,  ///< the same for densities exp(−ar)/r
  overlap,  ///< the overlap of two normalized orbitals exp(−ar/2)
};

using ExponentialSum = std::vector<Exponential<double>>;

/// For the exponents a and b in 1/Å, to be evaluated in the given precision.
ExponentialSum exponential_sum(DensityPair function, double a, double b, Precision precision);

/// Such sums on the device.
template <class Real>
class ExponentialTable {
 public:
  static constexpr Precision precision =
      sizeof(Real) == sizeof(float) ? Precision::mixed : Precision::full;

  /// `sums` has kind_count × kind_count entries.
  ExponentialTable(Device& device, const std::vector<ExponentialSum>& sums, int kind_count)
      : kind_count_(kind_count),
        term_count_(static_cast<int>(std::ranges::max(sums, {}, &ExponentialSum::size).size())) {
    std::vector<Padded<Exponential<Real>>> terms(term_count_ * sums.size());
    for (std::size_t pair = 0; pair < sums.size(); ++pair) {
      for (std::size_t index = 0; index < sums[pair].size(); ++index) {
        Exponential<Real>& term = terms[index * sums.size() + pair];
        term.rate = static_cast<Real>(sums[pair][index].rate);
        std::ranges::copy(sums[pair][index].weights, term.weights);
      }
    }
    terms_ = {device, terms};
  }

  ExponentialSums<Real> view() const { return {terms_.data(), term_count_, kind_count_}; }

 private:
  int kind_count_, term_count_;
  Buffer<Padded<Exponential<Real>>> terms_;
};

}  // namespace polmd
