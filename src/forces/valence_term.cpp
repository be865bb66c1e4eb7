#include "forces/valence_term.hpp"

#include <map>
#include <tuple>
#include <vector>

#include "forces/term_setup.hpp"
#include "forces/valence_items.hpp"

namespace polmd {
namespace {

/// Each list starts at a multiple of this, so that all threads of a GPU warp follow one formula.
constexpr int warp_size = 32;

template <class Formula>
struct DeviceList {
  Buffer<typename InteractionRange<Formula>::Record> records;
  Buffer<Formula> formulas;
};

template <class... Formulas>
using DeviceLists = std::tuple<DeviceList<Formulas>...>;

/// The items of one list.
struct Span {
  Term term;
  int begin, count;
};

template <class Formula>
auto claim_shares(const InteractionList<Formula>& list, ShareLayout& layout) {
  std::vector<typename InteractionRange<Formula>::Record> records;
  records.reserve(list.interactions.size());
  for (const auto& [atoms, formula] : list.interactions) {
    auto& record = records.emplace_back();
    record.formula = formula;
    for (int i = 0; i < Formula::atom_count; ++i) {
      record.members[i] = {atoms[i], layout.claim(atoms[i])};
    }
  }
  return records;
}

class ValenceTerm final : public ForceTerm {
 public:
  ValenceTerm(const DeviceState& state, const System& system, ShareLayout& layout)
      : totals_(state.device, 1) {
    system.valence.for_each([&](const auto& list) { add(state.device, list, layout); });
    interactions_.positions = state.positions;
    interactions_.lattice = system.bonds_wrap ? state.lattice : nullptr;
    totals_by_list_ = {state.device, spans_.size()};
  }

  Program evaluate(const GradientShares& gradient, Detail detail) override {
    ValenceInteractions interactions = interactions_;
    interactions.gradient = gradient;

    Program program;
    if (detail == Detail::gradient) {
      if (item_count_ > 0) program.launch(ValenceGradient{item_count_, interactions});
      return program;
    }
    if (detail == Detail::breakdown) {
      Totals* part = totals_by_list_.data();
      for (const Span& span : spans_) {
        program.launch(ValenceTotals{span.count, span.begin, interactions, part++});
      }
    }
    return program.launch(ValenceTotals{item_count_, 0, interactions, totals_.data()});
  }

  const Buffer<Totals>& totals() const override { return totals_; }

  std::vector<TermEnergy> breakdown() const override {
    const std::vector<Totals> parts = totals_by_list_.download();
    std::map<Term, Totals> sums;
    for (std::size_t i = 0; i < parts.size(); ++i) sums[spans_[i].term].merge(parts[i]);

    std::vector<TermEnergy> terms;
    terms.reserve(sums.size());
    for (const auto& [term, sum] : sums) terms.push_back(TermEnergy::of(term, sum));
    return terms;
  }

  bool list_items(Term term, const ItemVisitor& visit) const override {
    for (const Span& span : spans_) {
      if (span.term == term) list_valence(interactions_, span.begin, visit);
    }
    return true;
  }

 private:
  template <class Formula>
  void add(Device& device, const InteractionList<Formula>& list, ShareLayout& layout) {
    const int count = static_cast<int>(list.interactions.size());
    if (count == 0) return;
    auto& [records, formulas] = std::get<DeviceList<Formula>>(buffers_);
    records = {device, claim_shares(list, layout)};
    formulas = {device, list.formulas};

    const int begin = (item_count_ + warp_size - 1) / warp_size * warp_size;
    item_count_ = begin + count;
    InteractionRange<Formula>& range = interactions_;
    range = {records.data(), formulas.data(), begin, item_count_};
    spans_.push_back({list.term, begin, count});
  }

  WithValenceFormulas<DeviceLists> buffers_;
  ValenceInteractions interactions_{};
  std::vector<Span> spans_;
  int item_count_ = 0;
  Buffer<Totals> totals_, totals_by_list_;
};

}  // namespace

std::unique_ptr<ForceTerm> make_valence_term(const TermSetup& setup) {
  return std::make_unique<ValenceTerm>(setup.state, setup.system, setup.layout);
}

}  // namespace polmd
