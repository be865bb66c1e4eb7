#include "report/run_page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "report/markup.hpp"

namespace polmd {
namespace {

/// Long runs are shown in ns.
struct TimeUnit {
  explicit TimeUnit(const ThermoTable& table)
      : picoseconds(table.time.back() < 2000 ? 1 : 1000), name(picoseconds == 1 ? "ps" : "ns") {}

  std::string text(double time) const { return fmt::format("{:.6g} {}", time / picoseconds, name); }

  std::vector<double> convert(std::vector<double> times) const {
    for (double& time : times) time /= picoseconds;
    return times;
  }

  double picoseconds;
  std::string name;
};

std::string frames_text(std::size_t count) {
  return fmt::format("{} frame{}", count, count == 1 ? "" : "s");
}

void add_run_headlines(Page& page, const RunStatistics& statistics) {
  std::vector<Page::Headline> figures;
  for (const auto& [quantity, mean, deviation, least, most] : statistics.averages) {
    if (!quantity.is_headline) continue;
    figures.push_back({std::string(quantity.label), estimate_text(mean, quantity.decimals),
                       std::string(quantity.unit)});
  }
  page.headlines(figures);
}

void add_time_charts(Page& page, const ThermoTable& table, const RunStatistics& statistics) {
  const TimeUnit unit(table);
  const std::vector<double> times = unit.convert(table.time);
  bool thinned = false;
  for (const RunAverage& average : statistics.averages) {
    const RunQuantity& quantity = average.quantity;
    const Curve curve = thinned_curve(times, table.*quantity.values);
    thinned = thinned || std::ranges::any_of(curve.points, [](const ChartPoint& point) {
                return point.high > point.low;
              });
    page.chart({.title = std::string(quantity.label),
                .unit = std::string(quantity.unit),
                .x_label = "time, " + unit.name,
                .curves = {curve},
                .shaded_from = statistics.from / unit.picoseconds,
                .x_marks = unit.convert(table.fresh_starts)});
  }
  if (thinned) {
    page.paragraph(
        "A line joins the means of runs of frames, and its band spans all their values.");
  }
}

void add_averages(Page& page, const RunStatistics& statistics) {
  std::vector<Page::Row> rows;
  for (const auto& [quantity, mean, deviation, least, most] : statistics.averages) {
    const int decimals = decimals_for(deviation, quantity.decimals);
    rows.push_back({fmt::format("{}, {}", quantity.label, quantity.unit),
                    estimate_text(mean, quantity.decimals), decimal_text(deviation, decimals),
                    decimal_text(least, decimals), decimal_text(most, decimals)});
  }
  page.table({"Quantity", "Mean", "Standard deviation", "Least", "Most"}, rows);
  page.paragraph(
      "After ± stands one standard error, which allows for the correlation of the frames. It needs "
      "ten frames or more, and holds only for a run that has settled.");
}

void add_drift(Page& page, const EnergyDrift& drift) {
  page.heading("Drift");
  page.headlines({{"Slope of the total energy", estimate_text(drift.slope), "kcal/mol/ns"},
                  {"For each degree of freedom", estimate_text(drift.per_freedom), "kT/ns"}});
  page.paragraph(
      "At constant energy this is the error of the integration. Under a thermostat or a barostat "
      "it tells whether the system has settled.");
}

}  // namespace

void add_run(Page& page, const RunIdentity& run, const ThermoTable& table,
             const RunStatistics& statistics) {
  const TimeUnit unit(table);
  page.paragraph(
      fmt::format("{} holds {}, up to {}. Averages are over the shaded part: {} from {} on.",
                  run.table_name, frames_text(table.size()), unit.text(table.time.back()),
                  frames_text(statistics.frames), unit.text(statistics.from)));
  if (run.unfinished) {
    page.notice("The run was still going when this page was made, or had been killed.");
  }
  if (!table.fresh_starts.empty()) {
    page.notice(
        fmt::format("The table holds {} runs that each counted their time from zero. They are "
                    "shown end to end, and the last begins at {}.",
                    table.fresh_starts.size() + 1, unit.text(table.fresh_starts.back())));
  }
  add_run_headlines(page, statistics);
  page.heading("Over time");
  add_time_charts(page, table, statistics);
  page.heading("Averages");
  add_averages(page, statistics);
  if (statistics.drift) add_drift(page, *statistics.drift);
}

}  // namespace polmd
