#include "forces/dispersion_law.hpp"

#include <cmath>

#include "forces/exponential_sums.hpp"
#include "forces/mapped.hpp"
#include "forces/tail_correction.hpp"
#include "ops/dispersion.hpp"

namespace polmd {
namespace {

/// Undamped, and a softened pair in proportion to its coupling.
TailCorrection dispersion_tail(const Dispersion& model) {
  if (!model.correction) return {};
  const std::vector<double> counts = count_pairs(model.kinds, model.kind_count);
  double strength = 0;
  for (std::size_t index = 0; const Dispersion::Pair& pair : model.pairs) {
    strength += counts[index++] * pair.coupling * pair.product;
  }
  return tail_correction(model.taper_start, model.cutoff, [strength](double r) {
    return (strength / power<6>(r)) * Radial<double>{-1, 6 / r};
  });
}

}  // namespace

RadialRequest list_request(const Dispersion& model) {
  return {.reductions = {},
          .kinds = model.kinds,
          .scaled = model.scaled,
          .ignored_scalings = model.ewald ? 0 : exclusions(model.scaled.scales),
          .cutoff = model.cutoff};
}

template <class Real>
void add_law(RadialTerm<Real>& term, const Dispersion& model) {
  const auto damping = [](const Dispersion::Pair& pair) {
    if (pair.product == 0) return ExponentialSum{};
    return exponential_sum(DensityPair::gordon1, pair.exponents[0], pair.exponents[1],
                           ExponentialTable<Real>::precision);
  };
  const auto strength = [](const Dispersion::Pair& pair) {
    const double lambda = pair.coupling;
    const double factor = power<4>(lambda) / std::sqrt(1 + power<2>(lambda) - power<3>(lambda));
    return Padded<DispersionStrength<Real>>{
        {static_cast<Real>(pair.product), static_cast<Real>(factor * pair.product)}};
  };
  const DispersionLaw<Real> law{
      .damping =
          term.template make<ExponentialTable<Real>>(mapped(model.pairs, damping), model.kind_count)
              .view(),
      .strengths = term.keep(mapped(model.pairs, strength)),
      .beta = static_cast<Real>(model.ewald ? model.ewald->coefficient : 0),
      .taper = Taper<Real>::between(model.taper_start, model.cutoff),
      .scales = term.keep_scales(model.scaled.scales)};
  term.add(Term::dispersion, law, model.cutoff, dispersion_tail(model));
}

template void add_law(RadialTerm<float>& term, const Dispersion& model);
template void add_law(RadialTerm<double>& term, const Dispersion& model);

}  // namespace polmd
