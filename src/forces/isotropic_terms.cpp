#include "forces/isotropic_terms.hpp"

#include "forces/charge_law.hpp"
#include "forces/dispersion_law.hpp"
#include "forces/reciprocal_term.hpp"
#include "forces/van_der_waals_law.hpp"

namespace polmd {
namespace {

/// Whether the list of van der Waals can serve the charges too, as in any usual simulation of
/// Amber, CHARMM or OPLS.
bool share_a_list(const System& system) {
  if (!system.van_der_waals || !system.charges) return false;
  const VanDerWaals& van_der_waals = *system.van_der_waals;
  const Charges& charges = *system.charges;
  return van_der_waals.form == VanDerWaals::Form::lennard_jones && !reduces_sites(van_der_waals) &&
         charges.ewald && charges.taper_start == charges.cutoff &&
         charges.cutoff <= van_der_waals.cutoff;
}

template <class Real>
struct IsotropicTerms {
  ForceTerms& terms;
  const TermSetup& setup;

  /// A mesh is a long chain of short kernels, so it comes first and the pairs fill its gaps.
  void add_all() {
    const System& system = setup.system;
    const auto& charges = system.charges;
    const auto& dispersion = system.dispersion;
    if (charges && charges->ewald && !charges->real_space_only) {
      add_mesh({Term::charge, *charges->ewald, charges->values, charges->coulomb});
    }
    if (dispersion && dispersion->ewald && !dispersion->real_space_only) {
      add_mesh({Term::dispersion, *dispersion->ewald, dispersion->coefficients, 1});
    }
    if (dispersion) add_law(add_list(list_request(*dispersion)), *dispersion);
    if (share_a_list(system)) return add_fused(*system.van_der_waals, *charges);
    if (charges) add_law(add_list(list_request(*charges)), *charges);
    if (const auto& model = system.van_der_waals) {
      RadialTerm<Real>& term = add_list(list_request(*model));
      visit_potential<Real>(*model, [&](auto potential) { add_law(term, *model, potential); });
    }
  }

  void add_mesh(const ReciprocalSum& sum) { terms.push_back(make_reciprocal_term(setup, sum)); }

  RadialTerm<Real>& add_list(const RadialRequest& request) {
    auto term = std::make_unique<RadialTerm<Real>>(setup, request);
    RadialTerm<Real>& added = *term;
    terms.push_back(std::move(term));
    return added;
  }

  void add_fused(const VanDerWaals& van_der_waals, const Charges& charges) {
    // Rows that reach over more bonds hold all that the others do.
    const bool further = charges.scaled.partners.size() > van_der_waals.scaled.partners.size();
    RadialTerm<Real>& term = add_list({.reductions = {},
                                       .kinds = list_request(van_der_waals).kinds,
                                       .scaled = further ? charges.scaled : van_der_waals.scaled,
                                       .ignored_scalings = 0,
                                       .cutoff = van_der_waals.cutoff});
    const ChargeLaw<Real, true> law = add_law(term, charges);
    const auto fuse = [&]<class Potential>(Potential potential) {
      term.fuse(FixedChargeLaw<VanDerWaalsLaw<Potential>>{
          add_law(term, van_der_waals, potential),
          {law.charges, law.coulomb, law.beta, law.scales, {}, {}},
          static_cast<Real>(charges.cutoff)});
    };
    has_soft_core(van_der_waals) ? fuse(LennardJones<Real, true>{})
                                 : fuse(LennardJones<Real, false>{});
  }
};

}  // namespace

void add_isotropic_terms(ForceTerms& terms, const TermSetup& setup) {
  in_precision(setup.precision, [&]<class Real> { IsotropicTerms<Real>{terms, setup}.add_all(); });
}

}  // namespace polmd
