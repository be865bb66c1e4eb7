#include "forces/van_der_waals_term.hpp"

#include "forces/van_der_waals_law.hpp"

namespace polmd {

std::unique_ptr<ForceTerm> make_van_der_waals_term(const DeviceState& state, const System& system,
                                                   const Configuration& first, Precision precision,
                                                   ShareLayout& layout) {
  if (!system.van_der_waals) return nullptr;
  const VanDerWaals& model = *system.van_der_waals;
  const auto make = [&]<class Real>(Real /*type*/) -> std::unique_ptr<ForceTerm> {
    auto term =
        std::make_unique<RadialTerm<Real>>(state, system, first, list_request(model), layout);
    visit_potential<Real>(model, [&](const auto& potential) { add_law(*term, model, potential); });
    return term;
  };
  return precision == Precision::mixed ? make(float{}) : make(double{});
}

}  // namespace polmd
