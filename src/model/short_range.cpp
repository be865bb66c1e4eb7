#include "model/short_range.hpp"

#include <algorithm>

#include "model/keywords.hpp"

namespace polmd {
namespace {

template <class Model>
void fade_out(Model& model, double range, double healing) {
  model.cutoff = std::min(model.cutoff, range);
  model.taper_start = std::max(0.0, model.cutoff - healing);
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
  return part;
}

}  // namespace polmd
