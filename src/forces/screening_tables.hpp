#pragma once

#include <optional>
#include <vector>

#include "forces/exponential_sums.hpp"
#include "forces/mapped.hpp"
#include "model/nonbonded.hpp"
#include "ops/screening.hpp"

namespace polmd {

/// A function of the two densities of each pair of kinds, whose exponents `exponents(pair)` gives.
template <class Real, class Exponents>
ExponentialTable<Real> pair_table(Device& device, const Electrostatics& model, DensityPair function,
                                  Exponents exponents) {
  const auto sum = [&](const Electrostatics::Pair& pair) {
    const auto [own, other] = exponents(pair);
    return own + other == 0
               ? ExponentialSum{}
               : exponential_sum(function, own, other, ExponentialTable<Real>::precision);
  };
  return {device, mapped(model.pairs, sum), model.kind_count};
}

/// The scales and damping constants of a model on the device.
template <class Real>
class ScreeningTables {
 public:
  ScreeningTables(Device& device, const Electrostatics& model)
      : damping_(model.damping),
        real_space_only_(model.real_space_only),
        exponential_density_(model.density == ValenceDensity::gordon1),
        kind_count_(model.kind_count),
        scales_(device, mapped(model.scaled.scales, pair_scales)),
        thole_(device, mapped(model.pairs, [](const auto& pair) { return steep(pair.thole); })),
        direct_(device, mapped(model.pairs, [](const auto& pair) { return steep(pair.direct); })),
        cores_(device, mapped(model.pairs, [](const auto& pair) { return cores(pair, 1); })),
        no_cores_(device, mapped(model.pairs, [](const auto& pair) { return cores(pair, 0); })),
        smearing_(pair_table<Real>(
            device, model, exponential_density_ ? DensityPair::gordon1 : DensityPair::gordon2,
            [](const auto& pair) { return pair.penetration.exponents; })) {}

  /// The program that `make` builds on the model's `Screening`. Only AMOEBA has two sets.
  /// Sources without their `permanent` part lack their cores too.
  template <int sets, class Make>
  auto with_screening(const std::optional<EwaldSum>& ewald, bool permanent,
                      const Make& make) const {
    if constexpr (sets == 1) {
      if (permanent && damping_ == Damping::direct) {
        return make(
            screening(ewald, DirectDamping<Real>{thole(), direct_.data(), penetration(cores_)}));
      }
      if (damping_ == Damping::penetration) {
        return make(screening(
            ewald, PenetrationDamping<Real>{penetration(permanent ? cores_ : no_cores_)}));
      }
    }
    return make(screening(ewald, thole()));
  }

  /// The same for kernels that see only induced dipoles, which AMOEBA+ damps as AMOEBA does.
  template <int sets, class Make>
  Program with_mutual_screening(const std::optional<EwaldSum>& ewald, const Make& make) const {
    if constexpr (sets == 1) {
      if (damping_ == Damping::penetration) {
        return make(screening(ewald, PenetrationDamping<Real>{penetration(no_cores_)}));
      }
    }
    return make(screening(ewald, thole()));
  }

 private:
  /// An undamped pair is one whose damping has died away at any distance.
  static Real steep(double damping) { return static_cast<Real>(damping == 0 ? 1e20 : damping); }

  static Padded<PairScales<Real>> pair_scales(const Electrostatics::Scales& scales) {
    return {
        {static_cast<Real>(scales.multipole), static_cast<Real>((scales.direct + scales.polar) / 2),
         static_cast<Real>((scales.direct - scales.polar) / 2), static_cast<Real>(scales.mutual)}};
  }

  using Cores = Padded<typename Penetration<Real>::template Atoms<Real>>;

  static Cores cores(const Electrostatics::Pair& pair, double factor) {
    const auto& [charges, exponents] = pair.penetration;
    return {{static_cast<Real>(factor * charges[0]), static_cast<Real>(factor * charges[1]),
             static_cast<Real>(exponents[0]), static_cast<Real>(exponents[1])}};
  }

  TholeDamping<Real> thole() const { return {thole_.data(), kind_count_}; }

  Penetration<Real> penetration(const Buffer<Cores>& table) const {
    return {table.data(), smearing_.view(), static_cast<Real>(exponential_density_ ? 0.5 : 0)};
  }

  template <template <class> class Model>
  Screening<Real, Model> screening(const std::optional<EwaldSum>& ewald,
                                   const Model<Real>& damping) const {
    const auto beta = static_cast<Real>(ewald ? ewald->coefficient : 0);
    return {beta, real_space_only_ ? 0 : beta, scales_.data(), static_cast<int>(scales_.size()),
            damping};
  }

  Damping damping_;
  bool real_space_only_, exponential_density_;
  int kind_count_;
  Buffer<Padded<PairScales<Real>>> scales_;
  Buffer<Real> thole_, direct_;
  Buffer<Cores> cores_, no_cores_;
  ExponentialTable<Real> smearing_;
};

}  // namespace polmd
