#include "cli/free_energy_log.hpp"

#include <fmt/format.h>

#include <cmath>
#include <vector>

#include "cli/output.hpp"
#include "cli/replica_session.hpp"
#include "cli/result.hpp"

namespace polmd::cli {
namespace {

std::string estimate_text(const Estimate& energy) {
  return fmt::format("{} +/-{}", fixed(energy.value, 11, 4), fixed(energy.error, 8, 4));
}

void print_total(std::string_view label, const Estimate& energy) {
  fmt::print(" {:<34}{} Kcal/mol\n", label, estimate_text(energy));
}

/// A row is a state, with the step that leads to it.
Json report_states(const LegResult& leg, const FreeEnergies& reduced) {
  const bool exchanged = !leg.tallies.empty();
  fmt::print("{:>6}{:>7}{:>7}{:>7}{:>9}{:>8}{:>23}{:>23}{:>9}{}\n\n", "State", "Ele", "Vdw", "Tors",
             "Samples", "Indep", "G by MBAR", "Step by BAR", "Overlap",
             exchanged ? "   Swaps" : "");
  Json states = Json::array();
  for (std::size_t index = 0; index < reduced.states.size(); ++index) {
    const auto& [electrostatic, van_der_waals, torsion] = leg.stored.states[index].lambdas;
    const FreeEnergies::State& state = reduced.states[index];
    const double independent = static_cast<double>(state.samples) / state.inefficiency;
    fmt::print("{:6}{}{:9}{}{}", index, fixed({electrostatic, van_der_waals, torsion}, 7, 3),
               state.samples, fixed(independent, 8, 0), estimate_text(leg.energy(state.mbar)));
    Json row{{"ele_lambda", electrostatic},
             {"vdw_lambda", van_der_waals},
             {"tors_lambda", torsion},
             {"samples", state.samples},
             {"independent_samples", independent},
             {"mbar_kcal_mol", leg.energy(state.mbar)}};
    if (index > 0) {
      const FreeEnergies::Step& step = reduced.steps[index - 1];
      const double swaps = exchanged ? acceptance(leg.tallies[index - 1]) : NAN;
      fmt::print("{}{}{}{}", estimate_text(leg.energy(step.bar)), fixed(step.overlap, 9, 3),
                 exchanged ? fixed_or_dash(swaps, 8, 3) : "",
                 step.overlap < least_good_overlap ? "  POOR" : "");
      row.set("step_bar_kcal_mol", leg.energy(step.bar));
      row.set("overlap", step.overlap);
      row.set("acceptance", swaps);
    }
    fmt::print("\n");
    states.append(row);
  }
  return states;
}

Json report_convergence(const LegResult& leg, const FreeEnergies& reduced) {
  fmt::print("\n{:>12}{:>23}{:>23}\n\n", "Time (ps)", "From the First", "From the Last");
  Json parts = Json::array();
  for (const auto& [fraction, forward, backward] : reduced.convergence) {
    fmt::print("{}{}{}\n", fixed(fraction * leg.sampled_time, 12, 2),
               estimate_text(leg.energy(forward)), estimate_text(leg.energy(backward)));
    parts.append({{"time_ps", fraction * leg.sampled_time},
                  {"forward_kcal_mol", leg.energy(forward)},
                  {"backward_kcal_mol", leg.energy(backward)}});
  }
  return parts;
}

Json report_leg(const LegResult& leg) {
  Json json{{"name", leg.name}, {"sampled_time_ps", leg.sampled_time}};
  if (!leg.reduced) {
    fmt::print("\n {} : no result until each window is past its equilibration\n",
               leg_title(leg.name));
    return json;
  }
  const FreeEnergies& reduced = *leg.reduced;
  fmt::print("\n {}, in Kcal/mol, from {:g} ps or More in Each Window :\n\n", leg_title(leg.name),
             leg.sampled_time);
  json.set("states", report_states(leg, reduced));
  json.set("convergence", report_convergence(leg, reduced));
  json.set("overlap", reduced.overlap);
  json.set("mbar_kcal_mol", leg.energy(reduced.mbar));
  json.set("bar_kcal_mol", leg.energy(reduced.bar));
  return json;
}

void report_totals(const std::vector<LegResult>& legs) {
  fmt::print("\n");
  for (const LegResult& leg : legs) {
    if (!leg.reduced) continue;
    print_total(leg_title(leg.name) + " by MBAR", leg.energy(leg.reduced->mbar));
    print_total(leg_title(leg.name) + " by BAR", leg.energy(leg.reduced->bar));
  }
  if (const std::optional<Transfer> transfer = transfer_of(legs)) {
    const std::string name = transfer->is_hydration ? "Hydration Free Energy" : "Liquid less Gas";
    print_total(name + " by MBAR", transfer->mbar);
    print_total(name + " by BAR", transfer->bar);
    record(transfer->is_hydration ? "hydration" : "liquid_less_gas",
           {{"mbar_kcal_mol", transfer->mbar}, {"bar_kcal_mol", transfer->bar}});
  }
  for (const LegResult& leg : legs) {
    for (const std::string& doubt : doubts_about(leg)) warn(doubt);
  }
}

}  // namespace

std::string leg_title(const std::string& name) {
  return name == "gas" ? "Gas Leg" : "Liquid Leg";
}

void report_stored_legs(const std::vector<LegResult>& legs) {
  Json recorded = Json::array();
  for (const LegResult& leg : legs) recorded.append(report_leg(leg));
  record("legs", recorded);
  report_totals(legs);
}

void report_free_energies(std::span<const SetPlan> legs, std::span<const SetSummary> summaries) {
  std::vector<LegResult> results;
  Json recorded = Json::array();
  for (std::size_t leg = 0; leg < legs.size(); ++leg) {
    Json json = report_leg(results.emplace_back(analyze_leg(legs[leg].folder)));
    if (const double speed = nanoseconds_per_day(summaries[leg], legs[leg]); speed > 0) {
      fmt::print("\n All windows together made {:.1f} ns/day over {:.1f} s\n", speed,
                 summaries[leg].seconds);
      json.set("ns_per_day", speed);
      json.set("wall_time_s", summaries[leg].seconds);
    }
    json.set("folder", legs[leg].folder);
    recorded.append(json);
  }
  record("legs", recorded);
  report_totals(results);
}

}  // namespace polmd::cli
