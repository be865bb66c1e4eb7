#include "report/free_energy_page.hpp"

#include <fmt/format.h>

#include <cctype>
#include <cmath>
#include <string>

#include "report/markup.hpp"

namespace polmd {
namespace {

/// Smaller differences are rounding, as in a gas leg in which nothing changes.
constexpr double least_energy_step = 0.001;  // kcal/mol

std::string energy_text(const Estimate& energy) {
  return fmt::format("{} ± {}", decimal_text(energy.value, 3),
                     std::isfinite(energy.error) ? decimal_text(energy.error, 3) : "∞");
}

std::string as_sentence(std::string clause) {
  clause.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(clause.front())));
  return clause + ".";
}

ChartPoint point_with_error(double x, const Estimate& y) {
  return {x, y.value, y.value - y.error, y.value + y.error};
}

void add_totals(Page& page, const std::vector<LegResult>& legs) {
  std::vector<Page::Headline> figures;
  std::string by_bar;
  const auto add = [&](const std::string& label, const Estimate& mbar, const Estimate& bar) {
    figures.push_back({label, energy_text(mbar), "kcal/mol"});
    if (by_bar.empty()) by_bar = energy_text(bar);
  };
  if (const auto transfer = transfer_of(legs)) {
    add(transfer->is_hydration ? "Hydration free energy" : "Liquid less gas", transfer->mbar,
        transfer->bar);
  }
  for (const LegResult& leg : legs) {
    if (!leg.reduced) continue;
    add(fmt::format("In the {}, first to last state", leg.name), leg.energy(leg.reduced->mbar),
        leg.energy(leg.reduced->bar));
  }
  if (figures.empty()) return;
  page.headlines(figures);
  page.paragraph(
      fmt::format("These are by MBAR; for the first, BAR gives {} kcal/mol. After ± stands one "
                  "standard error, which allows for the correlation of the samples.",
                  by_bar));
}

Chart profile_chart(const LegResult& leg) {
  Curve profile;
  for (double index = 0; const FreeEnergies::State& state : leg.reduced->states) {
    profile.points.push_back(point_with_error(index++, leg.energy(state.mbar)));
  }
  return {.title = "Free energy profile",
          .unit = "kcal/mol",
          .x_label = "state",
          .curves = {profile},
          .least_y_step = least_energy_step,
          .whole_x = true};
}

Chart convergence_chart(const LegResult& leg) {
  Curve first{{}, "first part"};
  Curve last{{}, "last part"};
  for (const auto& [fraction, forward, backward] : leg.reduced->convergence) {
    first.points.push_back(point_with_error(fraction * leg.sampled_time, leg.energy(forward)));
    last.points.push_back(point_with_error(fraction * leg.sampled_time, leg.energy(backward)));
  }
  return {.title = "Convergence",
          .unit = "kcal/mol",
          .x_label = "time used of each window, ps",
          .curves = {first, last},
          .least_y_step = least_energy_step};
}

Chart neighbors_chart(const LegResult& leg) {
  Curve overlap{{}, "overlap"};
  Curve swaps{{}, "swaps accepted"};
  const auto add = [](Curve& curve, double fraction) {
    const auto between = static_cast<double>(curve.points.size()) + 0.5;
    curve.points.push_back(point_with_error(between, {100 * fraction, 0}));
  };
  for (const FreeEnergies::Step& step : leg.reduced->steps) add(overlap, step.overlap);
  for (const auto& tally : leg.tallies) add(swaps, acceptance(tally));
  return {.title = "Neighbouring states",
          .unit = "%",
          .x_label = fmt::format("state; flat line: {:g}% is needed", 100 * least_good_overlap),
          .curves = leg.tallies.empty() ? std::vector{overlap} : std::vector{overlap, swaps},
          .y_marks = {100 * least_good_overlap},
          .whole_x = true};
}

/// A row is a state, with the step that leads to it.
void add_states(Page& page, const LegResult& leg) {
  std::vector<Page::Row> rows;
  for (const auto& [mbar, samples, inefficiency] : leg.reduced->states) {
    const std::size_t index = rows.size();
    const Lambdas& lambdas = leg.stored.states[index].lambdas;
    Page::Row row{std::to_string(index),
                  decimal_text(lambdas.electrostatic, 3),
                  decimal_text(lambdas.van_der_waals, 3),
                  decimal_text(lambdas.torsion, 3),
                  std::to_string(samples),
                  decimal_text(static_cast<double>(samples) / inefficiency, 0),
                  energy_text(leg.energy(mbar))};
    if (index > 0) {
      const FreeEnergies::Step& step = leg.reduced->steps[index - 1];
      row.push_back(energy_text(leg.energy(step.bar)));
      row.push_back(fmt::format("{}{:.1f}%", step.overlap < least_good_overlap ? "poor: " : "",
                                100 * step.overlap));
    }
    row.resize(9);
    rows.push_back(row);
  }
  page.table({"State", "λ ele", "λ vdw", "λ tors", "Samples", "Independent", "G by MBAR",
              "Step by BAR", "Overlap"},
             rows);
}

void add_leg(Page& page, const LegResult& leg) {
  page.heading("In the " + leg.name);
  if (!leg.reduced) {
    page.paragraph("There is no result until every window is past its equilibration.");
    return;
  }
  page.paragraph(fmt::format(
      "{} windows at {:g} K, each sampled for {:g} ps after {:g} ps of equilibration. Energies are "
      "in kcal/mol, and bands span one standard error.",
      leg.stored.states.size(), leg.stored.states.front().temperature, leg.sampled_time,
      leg.stored.equilibration));
  page.chart(profile_chart(leg));
  page.chart(convergence_chart(leg));
  page.matrix("Overlap matrix", leg.reduced->overlap);
  page.chart(neighbors_chart(leg));
  add_states(page, leg);
}

}  // namespace

void add_free_energies(Page& page, const std::vector<LegResult>& legs) {
  add_totals(page, legs);
  for (const LegResult& leg : legs) {
    for (const std::string& doubt : doubts_about(leg)) page.notice(as_sentence(doubt));
  }
  for (const LegResult& leg : legs) add_leg(page, leg);
}

}  // namespace polmd
