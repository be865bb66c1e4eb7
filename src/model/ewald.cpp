#include "model/ewald.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/format.h>

#include "io/limits.hpp"
#include "model/ranges.hpp"

namespace polmd {
namespace {

/// The β at which erfc(β r)/r is 1e-8 at the cutoff, by bisection.
double usual_coefficient(double cutoff) {
  double low = 0;
  double high = 10 / cutoff;
  for (int halving = 0; halving < 64; ++halving) {
    const double middle = std::midpoint(low, high);
    (std::erfc(middle * cutoff) / cutoff > 1e-8 ? low : high) = middle;
  }
  return high;
}

/// The count that a PME-GRID line asks for along an axis; 0 leaves it open.
int requested_size(const Record& line, int axis) {
  if (line.size() > 3) throw line.error_at(3, "expected at most three numbers");
  const std::size_t index = axis < std::ssize(line.fields) && line.real(axis) != 0 ? axis : 0;
  const double size = line.real(index);
  if (size < 0 || size > limits::grid_points || size != std::rint(size)) {
    throw line.error_at(index, fmt::format("expected a whole number up to {}", limits::grid_points),
                        "1.2 points per Å of the box are usual");
  }
  return static_cast<int>(size);
}

std::array<int, 3> grid_of(const Record* line, const Cell& cell, double usual_density,
                           int smallest = 16) {
  const double density = cell.improvised ? 0.7 : usual_density;  // points per Å
  std::array<int, 3> grid{};
  for (int axis = 0; axis < 3; ++axis) {
    double size = line != nullptr ? requested_size(*line, axis) : 0;
    if (size == 0) size = std::floor(density * cell.lengths[axis] - 1e-8) + 1;
    if (size > limits::grid_points) {
      throw InputError(
          fmt::format("a cell of {:.0f} Å needs more than the {} points that a PME grid "
                      "may have along an axis",
                      cell.lengths[axis], limits::grid_points),
          "pme-grid allows a coarser grid, with a smaller ewald-alpha to suit it");
    }
    grid.at(axis) = fast_grid_size(std::max(static_cast<int>(size), smallest));
  }
  return grid;
}

int order_of(const Keywords& keywords, std::string_view name) {
  const std::int64_t order = keywords.integer(name);
  if (order < 3 || order > EwaldSum::highest_order) {
    throw keywords.find(name)->error_at(
        0, fmt::format("expected an order from 3 to {}", EwaldSum::highest_order));
  }
  return static_cast<int>(order);
}

}  // namespace

int fast_grid_size(int least) {
  for (int size = least + least % 2;; size += 2) {
    int rest = size;
    for (const int prime : {2, 3, 5}) {
      while (rest % prime == 0) rest /= prime;
    }
    if (rest == 1) return size;
  }
}

double ewald_cutoff(const Keywords& keywords, const Cell& cell, std::string_view name) {
  const double cutoff = cutoff_of(keywords, name, keywords.real(name), cell);
  if (cutoff > 1e4) {
    throw keywords.latest({name, "cutoff"})->error_at(0, "too long for an Ewald sum");
  }
  return cutoff;
}

EwaldSum charge_ewald_sum(const Keywords& keywords, const Cell& cell, double cutoff) {
  keywords.check(Use::ewald);
  return {keywords.real_or("ewald-alpha", usual_coefficient(cutoff)),
          order_of(keywords, "pme-order"), grid_of(keywords.find("pme-grid"), cell, 1.2)};
}

EwaldSum dispersion_ewald_sum(const Keywords& keywords, const Cell& cell, double cutoff) {
  return {keywords.real_or("dewald-alpha", usual_coefficient(cutoff)),
          order_of(keywords, "dpme-order"), grid_of(keywords.find("dpme-grid"), cell, 0.8),
          LongRange::dispersion};
}

void assign_ewald_sums(Electrostatics& term, const Keywords& keywords, const Cell& cell) {
  keywords.check(Use::ewald);
  // Polarization in a cell under 6 Å needs a sharper split and a finer grid.
  const double shortfall =
      term.polarization ? 6 - std::min({cell.lengths.x, cell.lengths.y, cell.lengths.z}) : 0;
  const auto grid = grid_of(keywords.find("pme-grid"), cell, 1.2, shortfall > 0 ? 64 : 16);
  const double usual = usual_coefficient(term.cutoff);
  term.ewald = {keywords.real_or("ewald-alpha", usual), order_of(keywords, "pme-order"), grid};
  if (!term.polarization) return;
  const double sharper = usual + (1 - usual) * std::max(shortfall, 0.0) / 2;
  term.polarization->ewald = {keywords.real_or("pewald-alpha", sharper),
                              order_of(keywords, "ppme-order"), grid};
}

}  // namespace polmd
