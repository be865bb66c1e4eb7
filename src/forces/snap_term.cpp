#include "forces/snap_term.hpp"

#include <algorithm>

#include "forces/clusters.hpp"
#include "forces/mapped.hpp"
#include "forces/neighbor_list.hpp"
#include "forces/snap_couplings.hpp"
#include "forces/term_setup.hpp"
#include "ops/snap.hpp"

namespace polmd {
namespace {

constexpr double snap_list_buffer = 1;  // Å

/// The memory of `Couplings`.
template <class Real>
class CouplingStore {
 public:
  CouplingStore(Device& device, const CouplingTable& table)
      : tasks_(device, table.tasks),
        runs_(device, table.runs),
        terms_(device, mapped(table.terms, [](const CouplingTerm<double>& term) {
                 CouplingTerm<Real> rounded{term.left, term.right, {}};
                 std::ranges::copy(term.factors, rounded.factors.begin());
                 return rounded;
               })) {}

  Couplings<Real> couplings() const {
    return {static_cast<int>(tasks_.size()), tasks_.data(), runs_.data(), terms_.data()};
  }

 private:
  Buffer<CouplingTask> tasks_;
  Buffer<CouplingRun> runs_;
  Buffer<CouplingTerm<Real>> terms_;
};

template <class Real>
class SnapTerm final : public ForceTerm {
 public:
  SnapTerm(const DeviceState& state, const Snap& model, const Configuration& first,
           ShareLayout& layout)
      : state_(state),
        settings_(model.settings),
        element_count_(static_cast<int>(model.elements.size())),
        pairs_(state.device, pair_table(model)),
        constants_(state.device,
                   mapped(model.kinds, [&](int kind) { return model.elements[kind].constant; })),
        linear_(state.device, joined(model, &Snap::Element::linear)),
        quadratic_(state.device, joined(model, &Snap::Element::quadratic)),
        to_adjoint_(state.device, couplings_to_adjoint(settings_.top)),
        to_bispectrum_(state.device, settings_.quadratic ? couplings_to_bispectrum(settings_.top)
                                                         : CouplingTable{}),
        gradients_(state.device, state.atom_count),
        slot_totals_(state.device, state.atom_count),
        totals_(state.device, 1),
        places_(state.device, layout.claim_one_each()),
        atom_energies_(state.device, state.atom_count),
        // Without bonds, each atom is a cluster of its own.
        list_(state, first,
              {.sites = {state.positions, nullptr, state.lattice, false},
               .clusters = form_clusters(IndexRows::from_pairs(state.atom_count, {})),
               .kinds = model.kinds,
               .scaled = ScaledPartnerRows::none(state.atom_count),
               .ignored_scalings = 0,
               .cutoff = 2 * std::ranges::max(mapped(model.elements, &Snap::Element::radius)),
               .buffer = snap_list_buffer}) {}

  Program evaluate(const GradientShares& gradient, Detail /*detail*/) override {
    const CollectSnap collect{.count = state_.atom_count,
                              .slots = list_.slots().data(),
                              .constants = constants_.data(),
                              .gradients = gradients_.data(),
                              .slot_totals = slot_totals_.data(),
                              .places = places_.data(),
                              .gradient = gradient,
                              .atom_energies = atom_energies_.data(),
                              .totals = totals_.data()};
    return list_.update().launch(atoms()).launch(collect);
  }

  const Buffer<Totals>& totals() const override { return totals_; }

  std::vector<TermEnergy> breakdown() const override {
    return {TermEnergy::of(Term::snap, totals_.download().front())};
  }

  std::vector<double> atom_energies(Term /*term*/) const override {
    return atom_energies_.download();
  }
  bool grow() override { return list_.grow(); }
  std::vector<Region> memory() const override { return list_.memory(); }
  void memory_restored() override { list_.memory_restored(); }

 private:
  static std::vector<SnapPair<Real>> pair_table(const Snap& model) {
    std::vector<SnapPair<Real>> table;
    for (const Snap::Element& centre : model.elements) {
      for (const Snap::Element& neighbor : model.elements) {
        const double cutoff = centre.radius + neighbor.radius;
        table.push_back({static_cast<Real>(cutoff * cutoff),
                         static_cast<Real>(1 / (cutoff - model.settings.inner)),
                         static_cast<Real>(neighbor.weight)});
      }
    }
    return table;
  }

  static std::vector<Real> joined(const Snap& model, std::vector<double> Snap::Element::* values) {
    std::vector<Real> all;
    for (const Snap::Element& element : model.elements) {
      all.insert(all.end(), (element.*values).begin(), (element.*values).end());
    }
    return all;
  }

  SnapAtoms<Real> atoms() const {
    return {.count = state_.atom_count,
            .list = list_.pairs(),
            .top = settings_.top,
            .component_count = static_cast<int>(linear_.size()) / element_count_,
            .element_count = element_count_,
            .mapping = {static_cast<Real>(settings_.inner),
                        static_cast<Real>(settings_.angle_range), settings_.fades ? Real(0.5) : 0},
            .pairs = pairs_.data(),
            .linear = linear_.data(),
            .quadratic = settings_.quadratic ? quadratic_.data() : nullptr,
            .to_adjoint = to_adjoint_.couplings(),
            .to_bispectrum = to_bispectrum_.couplings(),
            .atom_of_slot = list_.atom_of_slot(),
            .gradients = gradients_.data(),
            .slot_totals = slot_totals_.data(),
            .status = state_.status};
  }

  DeviceState state_;
  SnapSettings settings_;
  int element_count_;
  Buffer<SnapPair<Real>> pairs_;
  Buffer<double> constants_;
  Buffer<Real> linear_, quadratic_;
  CouplingStore<Real> to_adjoint_, to_bispectrum_;
  Buffer<ScatteredGradient> gradients_;
  Buffer<Totals> slot_totals_, totals_;
  Buffer<int> places_;
  Buffer<double> atom_energies_;
  NeighborList<Real> list_;
};

}  // namespace

std::unique_ptr<ForceTerm> make_snap_term(const TermSetup& setup) {
  if (!setup.system.snap) return nullptr;
  return in_precision(setup.precision, [&]<class Real>() -> std::unique_ptr<ForceTerm> {
    return std::make_unique<SnapTerm<Real>>(setup.state, *setup.system.snap, setup.first,
                                            setup.layout);
  });
}

}  // namespace polmd
