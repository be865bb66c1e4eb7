#include "model/short_range.hpp"

#include <algorithm>
#include <limits>

#include "model/keywords.hpp"

namespace polmd {
namespace {

template <class Model>
void fade_out(Model& model, double range, double healing) {
  model.cutoff = std::min(model.cutoff, range);
  model.taper_start = std::max(0.0, model.cutoff - healing);
}

/// Multipoles have no taper. They fade by Ewald's screening, the mildest that leaves two charges
/// only about 1% of their force at the range: the milder it is, the smoother is the long-range
/// rest.
void shorten(Electrostatics& model, const ShortRanges& ranges) {
  if (model.repulsion) fade_out(model.repulsion->range, ranges.repulsion, ranges.healing);
  if (model.exchange) fade_out(*model.exchange, ranges.repulsion, ranges.healing);
  if (model.charge_transfer)
    fade_out(*model.charge_transfer, ranges.charge_transfer, ranges.healing);
  if (!model.multipole_term && !model.polarization) return;
  model.cutoff = std::min(model.cutoff, ranges.multipoles);
  model.real_space_only = true;
  model.ewald = {.coefficient = 2.3 / model.cutoff};
  if (!model.polarization) return;
  // With a fixed count of iterations and no history, the force depends on the positions alone.
  Polarization& dipoles = *model.polarization;
  dipoles.ewald = model.ewald;
  dipoles.tolerance = std::numeric_limits<double>::infinity();
  dipoles.iteration_limit = 2;
  dipoles.predictor = Predictor::none;
}

}  // namespace

ShortRanges short_ranges_of(const Keywords& keywords) {
  const auto real_space = [&](std::string_view name) {
    return keywords.real(keywords.has("ewald") ? "ewaldshort-cutoff" : name);
  };
  return {.van_der_waals = keywords.real("vdwshort-cutoff"),
          .multipoles = real_space("mpoleshort-cutoff"),
          .charges = real_space("chgshort-cutoff"),
          .dispersion = keywords.real_or("dispshort-cutoff", keywords.has("dewald") ? 5 : 7),
          .repulsion = keywords.real("repulsshort-cutoff"),
          .charge_transfer = keywords.real("chgtrnshort-cutoff"),
          .healing = keywords.real("short-heal")};
}

System short_range_part(const System& system, const ShortRanges& ranges) {
  System part = system;
  part.valence = {};
  part.outer_field.reset();
  if (part.van_der_waals) {
    fade_out(*part.van_der_waals, ranges.van_der_waals, ranges.healing);
    part.van_der_waals->correction = false;
  }
  if (part.dispersion) {
    fade_out(*part.dispersion, ranges.dispersion, ranges.healing);
    part.dispersion->correction = false;
    part.dispersion->real_space_only = true;
  }
  if (part.charges) {
    fade_out(*part.charges, ranges.charges, ranges.healing);
    part.charges->bump = 0;
    part.charges->real_space_only = true;
  }
  if (part.electrostatics) shorten(*part.electrostatics, ranges);
  return part;
}

}  // namespace polmd
