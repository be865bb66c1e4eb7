// The host's side of ops/overlap_pairs.hpp.
#pragma once

#include <algorithm>

#include "forces/multipole_list.hpp"
#include "forces/screening_tables.hpp"
#include "forces/source_tables.hpp"
#include "ops/overlap_pairs.hpp"

namespace polmd {

/// The tables of one term.
template <class Real, template <class> class Constants>
class OverlapTables {
 public:
  /// `constants` takes an `Electrostatics::Pair`.
  template <class Function>
  OverlapTables(Device& device, const Electrostatics& model, const TaperedRange& range,
                double Electrostatics::Scales::* scale, Function constants)
      : range_(range),
        kind_count_(model.kind_count),
        constants_(device, mapped(model.pairs,
                                  [&](const Electrostatics::Pair& pair) {
                                    return Padded<Constants<Real>>{constants(pair)};
                                  })),
        scales_(device, mapped(model.scaled.scales, [&](const Electrostatics::Scales& scales) {
                  return static_cast<Real>(scales.*scale);
                })) {}

  OverlapKernel<Real, Constants> kernel(const MultipoleList<Real>& list) const {
    return {list.pairs_within(range_.cutoff),
            Taper<Real>::between(range_.taper_start, range_.cutoff),
            constants_.data(),
            kind_count_,
            scales_.data(),
            static_cast<int>(scales_.size())};
  }

 private:
  TaperedRange range_;
  int kind_count_;
  Buffer<Padded<Constants<Real>>> constants_;
  Buffer<Real> scales_;
};

template <class Real>
class PauliRepulsion {
 public:
  PauliRepulsion(Device& device, const Electrostatics& model, const Electrostatics::Repulsion& term)
      : tables_(device, model, term.range, &Electrostatics::Scales::repulsion,
                [&](const Electrostatics::Pair& pair) {
                  return RepulsionConstants<Real>{
                      static_cast<Real>(pair.repulsion.strength / model.coulomb),
                      static_cast<Real>(pair.repulsion.softness)};
                }),
        overlap_(pair_table<Real>(device, model, DensityPair::overlap,
                                  [](const auto& pair) { return pair.repulsion.exponents; })),
        local_(device, narrowed<Real>(term.multipoles)),
        placed_(device, term.multipoles.size()) {}

  SecondMultipoles<Real> multipoles() const { return {local_.data(), placed_.data()}; }

  template <bool measures>
  Program forces(const MultipoleList<Real>& list, const OverlapOutput<Real>& output) const {
    return Program().launch(kernel<measures>(list, output));
  }

  template <bool measures>
  RepulsionPairs<Real, measures> kernel(const MultipoleList<Real>& list,
                                        const OverlapOutput<Real>& output) const {
    return {tables_.kernel(list), placed_.data(), overlap_.view(), output};
  }

 private:
  OverlapTables<Real, RepulsionConstants> tables_;
  ExponentialTable<Real> overlap_;
  Buffer<Multipole<Real>> local_;
  Buffer<Padded<Multipole<Real>>> placed_;
};

template <class Real>
class ChargeTransfer {
 public:
  ChargeTransfer(Device& device, const Electrostatics& model, const TaperedRange& range)
      : tables_(device, model, range, &Electrostatics::Scales::multipole,
                [](const Electrostatics::Pair& pair) {
                  TransferConstants<Real> constants{};
                  std::ranges::copy(pair.transfer.heights, constants.heights);
                  std::ranges::copy(pair.transfer.exponents, constants.rates);
                  return constants;
                }) {}

  template <bool measures>
  Program forces(const MultipoleList<Real>& list, const OverlapOutput<Real>& output) const {
    return Program().launch(kernel<measures>(list, output));
  }

  template <bool measures>
  ChargeTransferPairs<Real, measures> kernel(const MultipoleList<Real>& list,
                                             const OverlapOutput<Real>& output) const {
    return {tables_.kernel(list), nullptr, output};
  }

 private:
  OverlapTables<Real, TransferConstants> tables_;
};

template <class Real>
class ExchangePolarization {
 public:
  ExchangePolarization(Device& device, const Electrostatics& model, const TaperedRange& range)
      : tables_(device, model, range, &Electrostatics::Scales::polar,
                [](const Electrostatics::Pair& pair) {
                  return ExchangeConstants<Real>{static_cast<Real>(pair.exchange.springs[0]),
                                                 static_cast<Real>(pair.exchange.springs[1]),
                                                 static_cast<Real>(pair.exchange.gaussian)};
                }),
        overlap_(pair_table<Real>(device, model, DensityPair::overlap,
                                  [](const auto& pair) { return pair.exchange.exponents; })),
        stiffening_(device, model.kinds.size()) {}

  const Symmetric<Real>* stiffening() const { return stiffening_.data(); }

  Program stiffen(const MultipoleList<Real>& list) const {
    return Program().launch(StiffeningPairs<Real>{kernel(list), nullptr, stiffening_.data()});
  }

  template <bool measures>
  Program forces(const MultipoleList<Real>& list, const Padded<SiteSource<Real, 1>>* sources,
                 const OverlapOutput<Real>& output) const {
    return Program().launch(ExchangePairs<Real, measures>{kernel(list), sources, output});
  }

 private:
  ExchangeKernel<Real> kernel(const MultipoleList<Real>& list) const {
    return {tables_.kernel(list), overlap_.view()};
  }

  OverlapTables<Real, ExchangeConstants> tables_;
  ExponentialTable<Real> overlap_;
  Buffer<Symmetric<Real>> stiffening_;
};

}  // namespace polmd
