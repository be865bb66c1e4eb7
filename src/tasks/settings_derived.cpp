#include "tasks/settings_derived.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "model/short_range.hpp"

namespace polmd {
namespace {

using Derived = std::map<std::string_view, DerivedSetting>;

std::string setting_text(double value) {
  return std::isfinite(value) ? fmt::format("{:.6g}", value) : "none";
}

void derive_cutoff(Derived& settings, std::string_view name, double cutoff) {
  settings[name] = {setting_text(cutoff), {"cutoff"}};
}

/// `range` has a cutoff and the start of a taper.
void derive_range(Derived& settings, std::string_view cutoff, std::string_view taper,
                  const auto& range) {
  derive_cutoff(settings, cutoff, range.cutoff);
  if (std::isfinite(range.cutoff)) settings[taper] = {setting_text(range.taper_start), {"taper"}};
}

void derive_sum(Derived& settings, std::string_view coefficient, std::string_view grid,
                std::string_view order, const EwaldSum& sum) {
  settings[coefficient] = {setting_text(sum.coefficient)};
  settings[grid] = {fmt::format("{}", fmt::join(sum.grid, " "))};
  settings[order] = {std::to_string(sum.order)};
}

void derive_multipoles(Derived& settings, const Electrostatics& term) {
  derive_cutoff(settings, term.ewald ? "ewald-cutoff" : "mpole-cutoff", term.cutoff);
  if (term.ewald) derive_sum(settings, "ewald-alpha", "pme-grid", "pme-order", *term.ewald);
  if (term.polarization && term.polarization->ewald) {
    derive_sum(settings, "pewald-alpha", "pme-grid", "ppme-order", *term.polarization->ewald);
  }
  if (term.exchange) derive_range(settings, "repuls-cutoff", "repuls-taper", *term.exchange);
  if (term.repulsion)
    derive_range(settings, "repuls-cutoff", "repuls-taper", term.repulsion->range);
  if (term.charge_transfer)
    derive_range(settings, "chgtrn-cutoff", "chgtrn-taper", *term.charge_transfer);
}

void derive_ranges(Derived& settings, const System& system) {
  if (system.van_der_waals)
    derive_range(settings, "vdw-cutoff", "vdw-taper", *system.van_der_waals);
  if (const auto& term = system.dispersion; term && term->ewald) {
    derive_cutoff(settings, "dewald-cutoff", term->cutoff);
    derive_sum(settings, "dewald-alpha", "dpme-grid", "dpme-order", *term->ewald);
  } else if (term) {
    derive_range(settings, "disp-cutoff", "disp-taper", *term);
  }
  if (const auto& term = system.charges; term && term->ewald) {
    derive_cutoff(settings, "ewald-cutoff", term->cutoff);
    derive_sum(settings, "ewald-alpha", "pme-grid", "pme-order", *term->ewald);
  } else if (term) {
    derive_range(settings, "charge-cutoff", "charge-taper", *term);
  }
  if (system.electrostatics) derive_multipoles(settings, *system.electrostatics);
}

/// Each term that has a cutoff has a shorter one at the middle level.
void derive_short_ranges(Derived& settings, const ShortRanges& ranges) {
  const auto shorten = [&](std::string_view cutoff, std::string_view name, double range) {
    if (settings.contains(cutoff)) settings[name] = {setting_text(range)};
  };
  shorten("vdw-cutoff", "vdwshort-cutoff", ranges.van_der_waals);
  shorten("ewald-cutoff", "ewaldshort-cutoff", ranges.multipoles);
  shorten("mpole-cutoff", "mpoleshort-cutoff", ranges.multipoles);
  shorten("charge-cutoff", "chgshort-cutoff", ranges.charges);
  shorten("disp-cutoff", "dispshort-cutoff", ranges.dispersion);
  shorten("dewald-cutoff", "dispshort-cutoff", ranges.dispersion);
  shorten("repuls-cutoff", "repulsshort-cutoff", ranges.repulsion);
  shorten("chgtrn-cutoff", "chgtrnshort-cutoff", ranges.charge_transfer);
}

void derive_baths(Derived& settings, const Scheme& scheme) {
  if (scheme.bath) settings["tau-temperature"] = {setting_text(scheme.bath->coupling_time)};
  if (!scheme.barostat) return;
  constexpr std::array freedoms{"iso", "semi", "aniso"};
  settings["tau-pressure"] = {setting_text(scheme.barostat->coupling_time)};
  settings["pressure"] = {freedoms.at(static_cast<std::size_t>(scheme.barostat->freedom)),
                          {"semiiso-pressure", "aniso-pressure"}};
}

void derive_from_request(Derived& settings, const RunRequest& request) {
  const auto requested = [&](std::string_view name, const std::optional<double>& value) {
    if (value) settings[name] = {setting_text(*value), {}, true};
  };
  requested("time-step", request.time_step);
  requested("save-interval", request.save_interval);
  requested("temperature", request.temperature);
  requested("target-pressure", request.pressure);
  if (request.end_time) settings["steps"] = {fmt::format("to {} ps", *request.end_time), {}, true};
  if (request.steps) settings["steps"] = {std::to_string(*request.steps), {}, true};
}

}  // namespace

Derived derived_settings(const Input& input, const RunRequest& request, const RunPlan& plan) {
  const Scheme& scheme = plan.scheme;
  Derived settings;
  settings["ensemble"] = {
      scheme.barostat ? (scheme.bath ? "npt" : "nph") : (scheme.bath ? "nvt" : "nve"),
      {},
      request.ensemble.has_value()};
  settings["printout"] = {std::to_string(plan.steps_per_average)};
  settings["respa-inner"] = {std::to_string(scheme.inner_steps / scheme.middle_steps()),
                             {"dshort"}};
  derive_ranges(settings, input.system);
  if (scheme.middle) derive_short_ranges(settings, scheme.middle->ranges);
  derive_baths(settings, scheme);
  derive_from_request(settings, request);
  return settings;
}

}  // namespace polmd
