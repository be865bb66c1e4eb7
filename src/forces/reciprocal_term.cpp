#include "forces/reciprocal_term.hpp"

#include <cmath>
#include <numbers>
#include <numeric>

#include "forces/particle_mesh.hpp"
#include "forces/source_tables.hpp"
#include "forces/term_setup.hpp"

namespace polmd {
namespace {

/// What a uniform background has to neutralize. A sum of dispersion needs none.
double net_charge_of(const ReciprocalSum& sum) {
  if (sum.ewald.interaction != LongRange::coulomb) return 0;
  return std::reduce(sum.sources.begin(), sum.sources.end());
}

/// Takes back what the mesh holds of a unit source with itself.
double unit_self_energy(const ReciprocalSum& sum) {
  const double beta = sum.ewald.coefficient;
  return sum.factor * (sum.ewald.interaction == LongRange::coulomb
                           ? -beta * std::numbers::inv_sqrtpi
                           : power<6>(beta) / 12);
}

/// Among the interactions, it counts once for each source, and a background once more.
Totals self_term(const ReciprocalSum& sum) {
  Totals totals{.interactions = std::abs(net_charge_of(sum)) > 1e-10 ? 1.0 : 0.0};
  for (const double source : sum.sources) {
    totals.energy += unit_self_energy(sum) * source * source;
    totals.interactions += source != 0 ? 1 : 0;
  }
  return totals;
}

template <class Real>
class ReciprocalTerm final : public ForceTerm {
 public:
  ReciprocalTerm(const DeviceState& state, const System& system, const ReciprocalSum& sum,
                 ShareLayout& layout)
      : term_(sum.term),
        factor_(sum.factor),
        net_charge_(net_charge_of(sum)),
        unit_self_energy_(unit_self_energy(sum)),
        sources_(state.device, point_sources<Real>(sum.sources)),
        places_(state.device, layout.claim_one_each()),
        totals_(state.device, std::vector{Totals{}, self_term(sum)}),
        mesh_(state, sum.ewald, is_body_centred(system.cell_shape), nullptr) {}

  Program evaluate(const GradientShares& gradient, Detail detail) override {
    return mesh_.point_forces(sources_.data(), {gradient, places_.data(), factor_}, net_charge_,
                              detail == Detail::gradient ? nullptr : totals_.data());
  }

  const Buffer<Totals>& totals() const override { return totals_; }

  std::vector<TermEnergy> breakdown() const override {
    const std::vector<Totals> parts = totals_.download();
    return {{term_, parts[0].energy + parts[1].energy, std::llround(parts[1].interactions)}};
  }

  /// The pairs that this sum completes are listed by their own term.
  bool list_items(Term /*term*/, const ItemVisitor& /*visit*/) const override { return true; }

  std::vector<double> atom_energies(Term /*term*/) const override {
    std::vector<double> energies;
    for (int atom = 0; const PointSource<Real>& source : sources_.download()) {
      energies.push_back(unit_self_energy_ * source.charge * source.charge +
                         factor_ / 2 * mesh_.energy_in_potential(atom++, {source.charge, {}, {}}));
    }
    return energies;
  }

  bool grow() override { return mesh_.grow(); }

 private:
  Term term_;
  double factor_, net_charge_, unit_self_energy_;
  Buffer<Padded<PointSource<Real>>> sources_;
  Buffer<int> places_;
  Buffer<Totals> totals_;  // of the mesh, and the self term
  ParticleMesh<Real, 1> mesh_;
};

}  // namespace

std::unique_ptr<ForceTerm> make_reciprocal_term(const TermSetup& setup, const ReciprocalSum& sum) {
  return in_precision(setup.precision, [&]<class Real>() -> std::unique_ptr<ForceTerm> {
    return std::make_unique<ReciprocalTerm<Real>>(setup.state, setup.system, sum, setup.layout);
  });
}

}  // namespace polmd
