#include "report/chart.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <ranges>

#include "report/markup.hpp"

namespace polmd {
namespace {

constexpr std::size_t most_points = 250;
constexpr std::size_t most_dots = 30;

/// A range of values, with round numbers in it.
class ChartAxis {
 public:
  void cover(double value) {
    if (!std::isfinite(value)) return;
    low_ = std::min(low_, value);
    high_ = std::max(high_, value);
  }

  /// Leaves a margin at both ends, as a part of the range, and chooses the ticks.
  void settle(double margin, double least_step, double most_steps) {
    if (low_ > high_) low_ = high_ = 0;
    const double size = std::max(std::abs(low_), std::abs(high_));
    const bool flat = high_ - low_ <= 1e-9 * size;
    const double usual = flat ? (size > 0 ? size / 100 : 1) : margin * (high_ - low_);
    const double extra = high_ - low_ < least_step ? 1.5 * least_step : usual;
    low_ -= extra;
    high_ += extra;
    const double rough = std::max((high_ - low_) / most_steps, least_step);
    const double decade = std::pow(10, std::floor(std::log10(rough)));
    const double lead = rough / decade;
    step_ = decade * (lead <= 1 ? 1 : lead <= 2 ? 2 : lead <= 5 ? 5 : 10);
  }

  std::vector<double> ticks() const {
    std::vector<double> values;
    const double first = std::ceil(low_ / step_ - 1e-9);
    for (int count = 0; count < 8 && (first + count - 1e-9) * step_ <= high_; ++count) {
      values.push_back((first + count) * step_);
    }
    return values;
  }

  std::string label(double tick) const {
    return decimal_text(tick, std::max(0, decimals_for(1.01 * step_, 0) - 1));
  }

  /// Of the way from the low end to the high one.
  double percent(double value) const {
    return std::clamp(100 * (value - low_) / (high_ - low_), 0.0, 100.0);
  }

 private:
  double low_ = std::numeric_limits<double>::infinity();
  double high_ = -low_;
  double step_ = 1;
};

struct Plot {
  explicit Plot(const Chart& chart) {
    for (const Curve& curve : chart.curves) {
      for (const ChartPoint& point : curve.points) {
        x.cover(point.x);
        for (const double value : {point.y, point.low, point.high}) y.cover(value);
      }
    }
    for (const double mark : chart.y_marks) y.cover(mark);
    x.settle(0.015, chart.whole_x ? 1 : 0, 5.5);
    y.settle(0.06, chart.least_y_step, 6.5);
  }

  double down(double value) const { return 100 - y.percent(value); }

  std::string corner(double along, double value) const {
    return fmt::format("{:.2f},{:.2f} ", x.percent(along), down(value));
  }

  std::string across(double value, std::string_view kind) const {
    return fmt::format(R"(<line class="{0}" x2="100%" y1="{1:.2f}%" y2="{1:.2f}%"/>)", kind,
                       down(value));
  }

  std::string upright(double value, std::string_view kind) const {
    return fmt::format(R"(<line class="{0}" x1="{1:.2f}%" x2="{1:.2f}%" y2="100%"/>)", kind,
                       x.percent(value));
  }

  ChartAxis x, y;
};

std::string grid_markup(const Chart& chart, const Plot& plot) {
  std::string svg;
  if (chart.shaded_from) {
    const double left = plot.x.percent(*chart.shaded_from);
    svg += fmt::format(R"(<rect class="shade" x="{:.2f}%" width="{:.2f}%" height="100%"/>)", left,
                       100 - left);
  }
  for (const double tick : plot.y.ticks()) {
    svg += plot.across(tick, "grid");
    svg += fmt::format(R"(<text x="-7" y="{:.2f}%" dy=".35em" text-anchor="end">{}</text>)",
                       plot.down(tick), plot.y.label(tick));
  }
  for (const double tick : plot.x.ticks()) {
    svg += plot.upright(tick, "grid");
    svg += fmt::format(R"(<text x="{:.2f}%" y="100%" dy="1.4em" text-anchor="middle">{}</text>)",
                       plot.x.percent(tick), plot.x.label(tick));
  }
  svg += fmt::format(R"(<text x="50%" y="100%" dy="2.9em" text-anchor="middle">{}</text>)",
                     escaped(chart.x_label));
  if (chart.x_marks.size() <= most_dots) {
    for (const double mark : chart.x_marks) svg += plot.upright(mark, "mark");
  }
  for (const double mark : chart.y_marks) svg += plot.across(mark, "mark");
  return svg;
}

std::string curve_markup(const Curve& curve, std::size_t colour, const Plot& plot) {
  std::string line;
  std::string band;
  std::string dots;
  for (const auto& [x, y, low, high] : curve.points) {
    if (!std::isfinite(y)) continue;
    line += plot.corner(x, y);
    if (std::isfinite(high - low)) band.insert(0, plot.corner(x, low)) += plot.corner(x, high);
    if (curve.points.size() > most_dots) continue;
    dots +=
        fmt::format(R"(<circle cx="{:.2f}%" cy="{:.2f}%" r="2.5"><title>{:.6g}</title></circle>)",
                    plot.x.percent(x), plot.down(y), y);
  }
  return fmt::format(R"(<g class="colour{}"><svg viewBox="0 0 100 100" preserveAspectRatio="none">)"
                     R"(<polygon points="{}"/><polyline points="{}"/></svg>{}</g>)",
                     colour, band, line, dots);
}

}  // namespace

Curve thinned_curve(std::span<const double> x, std::span<const double> y) {
  Curve curve;
  const std::size_t run = std::max<std::size_t>(1, (x.size() + most_points - 1) / most_points);
  for (std::size_t first = 0; first < x.size(); first += run) {
    ChartPoint sum{.low = INFINITY, .high = -INFINITY};
    double count = 0;
    for (std::size_t row = first; row < std::min(first + run, x.size()); ++row) {
      if (std::isnan(y[row])) continue;
      sum = {sum.x + x[row], sum.y + y[row], std::min(sum.low, y[row]), std::max(sum.high, y[row])};
      ++count;
    }
    if (count > 0) curve.points.push_back({sum.x / count, sum.y / count, sum.low, sum.high});
  }
  return curve;
}

std::string chart_markup(const Chart& chart) {
  const Plot plot(chart);
  std::string legend;
  std::string svg = grid_markup(chart, plot);
  for (std::size_t colour = 0; const Curve& curve : chart.curves) {
    if (!curve.name.empty()) {
      legend += fmt::format(R"(<span class="key"><i class="colour{}"></i>{}</span>)", colour,
                            escaped(curve.name));
    }
    svg += curve_markup(curve, colour++, plot);
  }
  std::size_t label_width = 5;
  for (const double tick : plot.y.ticks()) {
    label_width = std::max(label_width, plot.y.label(std::abs(tick)).size() + (tick < 0 ? 1 : 0));
  }
  return fmt::format(R"(<figure><figcaption><b>{0}</b><span>{1}</span>{2}</figcaption>)"
                     R"(<div class="plot" style="margin-left:{3}ch">)"
                     R"(<svg role="img" aria-label="{0}">{4}</svg></div></figure>)",
                     escaped(chart.title), escaped(chart.unit), legend, label_width + 1, svg);
}

std::string matrix_markup(const std::string& title, const std::vector<std::vector<double>>& rows) {
  constexpr std::size_t side = 20;
  constexpr std::size_t most_numbered = 30;
  const std::size_t label_step = rows.size() <= most_numbered ? 1 : 5;
  std::string svg;
  for (std::size_t i = 1; i <= rows.size(); ++i) {
    if ((i - 1) % label_step == 0) {
      svg += fmt::format(R"(<text x="{0}" y="3">{1}</text><text y="{2}">{1}</text>)", side * i,
                         i - 1, side * i + 3);
    }
    for (std::size_t k = 1; k <= rows.size(); ++k) {
      const double value = rows[i - 1][k - 1];
      if (!(value >= 0.005)) continue;
      svg += fmt::format(R"(<rect x="{}" y="{}" width="19" height="19" rx="2" opacity="{:.2f}"/>)",
                         side * k - 10, side * i - 10, 0.6 * std::sqrt(value));
      if (label_step > 1) continue;
      svg += fmt::format(R"(<text class="cell" x="{}" y="{}">{:.0f}</text>)", side * k,
                         side * i + 3, 100 * value);
    }
  }
  return fmt::format(
      R"(<figure><figcaption><b>{0}</b><span>%</span></figcaption>)"
      R"(<svg class="matrix" viewBox="-10 -10 {1} {1}" style="max-width:{2}px" role="img" )"
      R"(aria-label="{0}">{3}</svg></figure>)",
      escaped(title), side * (rows.size() + 1), 30 * (rows.size() + 1), svg);
}

}  // namespace polmd
