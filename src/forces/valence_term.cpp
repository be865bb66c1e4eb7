#include "forces/valence_term.hpp"

#include <cmath>
#include <map>
#include <tuple>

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

}  // namespace

struct ValenceTerm::Lists {
  WithValenceFormulas<DeviceLists> buffers;
  ValenceInteractions interactions{};
  std::vector<Span> spans;
  int item_count = 0;

  template <class Formula>
  void add(Device& device, const InteractionList<Formula>& list, ShareLayout& layout) {
    const int count = static_cast<int>(list.interactions.size());
    if (count == 0) return;
    auto& [records, formulas] = std::get<DeviceList<Formula>>(buffers);
    records = {device, claim_shares(list, layout)};
    formulas = {device, list.formulas};

    const int begin = (item_count + warp_size - 1) / warp_size * warp_size;
    item_count = begin + count;
    InteractionRange<Formula>& range = interactions;
    range = {records.data(), formulas.data(), begin, item_count};
    spans.push_back({list.term, begin, count});
  }
};

ValenceTerm::ValenceTerm(const DeviceState& state, const System& system, ShareLayout& layout)
    : lists_(std::make_unique<Lists>()), totals_(state.device, 1) {
  system.valence.for_each([&](const auto& list) { lists_->add(state.device, list, layout); });
  lists_->interactions.positions = state.positions;
  lists_->interactions.lattice = system.bonds_wrap ? state.lattice : nullptr;
  totals_by_list_ = {state.device, lists_->spans.size()};
}

ValenceTerm::~ValenceTerm() = default;

Program ValenceTerm::evaluate(const GradientShares& gradient, Detail detail) {
  ValenceInteractions interactions = lists_->interactions;
  interactions.gradient = gradient;

  Program program;
  if (detail == Detail::gradient) {
    if (lists_->item_count > 0) program.launch(ValenceGradient{lists_->item_count, interactions});
    return program;
  }
  if (detail == Detail::breakdown) {
    Totals* part = totals_by_list_.data();
    for (const Span& span : lists_->spans) {
      program.launch(ValenceTotals{span.count, span.begin, interactions, part++});
    }
  }
  return program.launch(ValenceTotals{lists_->item_count, 0, interactions, totals_.data()});
}

std::vector<TermEnergy> ValenceTerm::breakdown() const {
  const std::vector<Totals> parts = totals_by_list_.download();
  std::map<Term, Totals> sums;
  for (std::size_t i = 0; i < parts.size(); ++i) sums[lists_->spans[i].term].merge(parts[i]);

  std::vector<TermEnergy> terms;
  terms.reserve(sums.size());
  for (const auto& [term, sum] : sums) {
    terms.push_back({term, sum.energy, std::llround(sum.interactions)});
  }
  return terms;
}

bool ValenceTerm::list_items(Term term, const ItemVisitor& visit) const {
  for (const Span& span : lists_->spans) {
    if (span.term == term) list_valence(lists_->interactions, span.begin, visit);
  }
  return true;
}

}  // namespace polmd
