// Charts as inline SVG. They take any width, while their text and lines keep their size.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace polmd {

/// A band is drawn from `low` to `high`, as far as they are finite.
struct ChartPoint {
  double x = 0, y = 0, low = 0, high = 0;
};

struct Curve {
  std::vector<ChartPoint> points;
  std::string name = {};  ///< for the legend, if it needs one
};

/// All strings are plain text.
struct Chart {
  std::string title, unit;
  std::string x_label;
  std::vector<Curve> curves;               ///< at most three
  std::optional<double> shaded_from = {};  ///< the part that averages are taken over
  std::vector<double> x_marks = {};        ///< dashed lines
  std::vector<double> y_marks = {};
  double least_y_step = 0;  ///< between ticks
  bool whole_x = false;     ///< ticks only at whole numbers
};

/// A few hundred points at most: each has the mean and the range of a run of samples, so no spike
/// is lost. Samples that are NaN are left out.
Curve thinned_curve(std::span<const double> x, std::span<const double> y);

std::string chart_markup(const Chart& chart);

/// A square matrix of fractions, as shades. Rows and columns count from 0.
std::string matrix_markup(const std::string& title, const std::vector<std::vector<double>>& rows);

}  // namespace polmd
