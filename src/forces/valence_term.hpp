#pragma once

#include <memory>
#include <vector>

#include "forces/force_term.hpp"
#include "model/system.hpp"

namespace polmd {

/// All bonded terms, which one kernel evaluates. It is in double at any precision.
class ValenceTerm final : public ForceTerm {
 public:
  ValenceTerm(const DeviceState& state, const System& system, ShareLayout& layout);
  ~ValenceTerm() override;

  Program evaluate(const GradientShares& gradient, Detail detail) override;
  const Buffer<Totals>& totals() const override { return totals_; }
  std::vector<TermEnergy> breakdown() const override;
  bool list_items(Term term, const ItemVisitor& visit) const override;

 private:
  struct Lists;

  std::unique_ptr<Lists> lists_;
  Buffer<Totals> totals_;
  Buffer<Totals> totals_by_list_;
};

}  // namespace polmd
