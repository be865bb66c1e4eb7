#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "forces/neighbor_list.hpp"
#include "forces/pair_items.hpp"
#include "forces/term_setup.hpp"
#include "ops/radial_pairs.hpp"

namespace polmd {

/// What a radial term wants listed, besides what the system tells.
struct RadialRequest {
  std::vector<Reduction> reductions;  ///< of each atom; empty if the sites are the atoms
  std::vector<int> kinds;             ///< of each atom
  const ScaledPartnerRows& scaled;
  std::uint32_t ignored_scalings;
  double cutoff;  ///< Å; the longest of all laws
};

/// A bit for each scale that is 0.
std::uint32_t exclusions(const std::vector<double>& scales);

/// One neighbour list, and the laws of distance that are summed over it.
template <class Real>
class RadialTerm final : public ForceTerm {
 public:
  RadialTerm(const TermSetup& setup, const RadialRequest& request);

  /// A table on the device that lasts as long as the term.
  template <class Table, class... Arguments>
  Table& make(const Arguments&... arguments) {
    const auto table = std::make_shared<Table>(state_.device, arguments...);
    tables_.push_back(table);
    return *table;
  }

  template <class Value>
  Value* keep(const std::vector<Value>& values) {
    return make<Buffer<Value>>(values).data();
  }

  BondScales<Real> keep_scales(const std::vector<double>& scales) {
    return {keep(std::vector<Real>(scales.begin(), scales.end())), static_cast<int>(scales.size())};
  }

  /// For a law that keeps values in the order of the slots.
  const int* atom_of_slot() const { return list_.atom_of_slot(); }
  Program& after_each_build() { return after_build_; }

  /// Adds a law that is reported under its own name.
  template <class Law>
  void add(Term term, const Law& law, double cutoff, const TailCorrection& tail = {}) {
    parts_.push_back(
        {term, pass_of(law), pair_energy_of(law), pair_energy_of(unscreened(law)), cutoff, tail});
    whole_ = parts_.front().pass;
    by_part_ = Buffer<Totals>(state_.device, parts_.size());
  }

  /// Several laws need one that sums them all in a single pass.
  template <class Law>
  void fuse(const Law& law) {
    whole_ = pass_of(law);
  }

  Program evaluate(const GradientShares& gradient, Detail detail) override;
  const Buffer<Totals>& totals() const override { return totals_; }
  std::vector<TermEnergy> breakdown() const override;
  bool list_items(Term term, const ItemVisitor& visit) const override;
  std::vector<double> atom_energies(Term term) const override;
  bool grow() override { return list_.grow(); }
  std::vector<Region> memory() const override { return list_.memory(); }
  void memory_restored() override { list_.memory_restored(); }

 private:
  /// Measures if the output has totals.
  using Pass = std::function<Program(const PairList<Real>&, const RadialOutput&)>;
  struct Part {
    Term term;
    Pass pass;
    PairEnergyOf pair_energy, unscreened_energy;
    double cutoff;
    TailCorrection tail;
  };

  template <class Law>
  static Pass pass_of(const Law& law) {
    return [law](const PairList<Real>& list, const RadialOutput& output) {
      return measuring_if(output.totals != nullptr, [&]<bool measures> {
        return Program().launch(RadialPairs<Law, measures>{list, law.atoms(), law, output});
      });
    };
  }

  template <class Law>
  static PairEnergyOf pair_energy_of(const Law& law) {
    if constexpr (std::is_same_v<Real, double>) {
      return [kernel = RadialPairs<Law, true>{{}, law.atoms(), law, {}}](const ListedPair& pair) {
        return pair.energy(kernel);
      };
    } else {
      return {};
    }
  }

  template <class Law>
  static Law unscreened(Law law) {
    if constexpr (requires { law.beta; }) law.beta = 0;
    return law;
  }

  bool visit_pairs(Term term, PairEnergyOf Part::* energy_of, const ItemVisitor& visit) const;

  DeviceState state_;
  Buffer<Reduction> reductions_;
  Buffer<SiteShares> places_;
  NeighborList<Real> list_;
  std::vector<std::shared_ptr<void>> tables_;
  Program after_build_;
  std::vector<Part> parts_;
  Pass whole_;
  Buffer<Totals> totals_, by_part_;
};

}  // namespace polmd
