#include "forces/charges_in_field.hpp"

#include "forces/term_setup.hpp"
#include "forces/uniform_field.hpp"

namespace polmd {
namespace {

class ChargesInField final : public ForceTerm {
 public:
  ChargesInField(const DeviceState& state, const System& system, const Charges& model,
                 const OuterField& field, ShareLayout& layout)
      : coulomb_(model.coulomb),
        field_(state, system, field, model.values, nullptr),
        charges_(state.device, model.values),
        places_(state.device, layout.claim_one_each()),
        totals_(state.device, 2) {}

  Program evaluate(const GradientShares& gradient, Detail detail) override {
    Program program = field_.find(charges_.data(), true, coulomb_, totals_.data())
                          .launch(UniformPull{static_cast<int>(charges_.size()), charges_.data(),
                                              field_.value(), coulomb_, places_.data(), gradient});
    if (detail == Detail::gradient) return program;
    return program.then(field_.wrap_ions(coulomb_, totals_.data() + 1));
  }

  const Buffer<Totals>& totals() const override { return totals_; }

  std::vector<TermEnergy> breakdown() const override {
    const std::vector<Totals> parts = totals_.download();
    return {{Term::charge, parts[0].energy + parts[1].energy, field_.reacts() ? 1 : 0}};
  }

  /// The field adds no pairs to those of the charges.
  bool list_items(Term /*term*/, const ItemVisitor& /*visit*/) const override { return true; }

 private:
  double coulomb_;
  UniformField field_;
  Buffer<double> charges_;
  Buffer<int> places_;
  Buffer<Totals> totals_;
};

}  // namespace

std::unique_ptr<ForceTerm> make_charges_in_field(const TermSetup& setup) {
  const System& system = setup.system;
  if (!system.charges || !system.outer_field) return nullptr;
  return std::make_unique<ChargesInField>(setup.state, system, *system.charges, *system.outer_field,
                                          setup.layout);
}

}  // namespace polmd
