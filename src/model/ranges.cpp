#include "model/ranges.hpp"

#include <algorithm>
#include <limits>
#include <string>

#include <fmt/format.h>

#include "model/keyword_values.hpp"

namespace polmd {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

}  // namespace

double cutoff_of(const Keywords& keywords, std::string_view name, double absent, const Cell& cell) {
  const Record* line = keywords.latest({name, "cutoff"});
  const double cutoff = line != nullptr ? real_value(*line) : absent;
  if (!cell.periodic()) return cutoff < 1e10 ? cutoff : infinity;

  const Lattice lattice = cell.lattice();
  const double width = std::min({lattice.width(0), lattice.width(1), lattice.width(2)});
  constexpr int most_cells = 20;
  if (cutoff <= most_cells * width) return cutoff;
  const std::string problem =
      fmt::format("a cutoff of {:g} Å spans more than {} cells, which are {:g} Å wide", cutoff,
                  most_cells, width);
  throw line != nullptr ? line->error_at(0, problem) : InputError(problem);
}

double usual_cutoff(const Cell& cell) {
  // Half of an improvised cell reaches every atom and no image.
  if (cell.improvised) return cell.lengths.x / 2;
  return cell.periodic() ? 9 : infinity;
}

bool has_no_limit(double cutoff, const Cell& cell) {
  return !cell.box() && cutoff == usual_cutoff(cell);
}

double asked_taper_start(const Keywords& keywords, std::string_view name, double cutoff) {
  const Record* line = keywords.latest({name, "taper"});
  const double taper = line != nullptr ? real_value(*line) : keywords.real(name);
  return taper < 1 ? taper * cutoff : taper;
}

double taper_start_of(const Keywords& keywords, std::string_view name, double cutoff,
                      const Cell& cell) {
  if (has_no_limit(cutoff, cell) || keywords.has("truncate")) return cutoff;
  return std::min(asked_taper_start(keywords, name, cutoff), cutoff);
}

bool corrects_tail(const Keywords& keywords, std::string_view name, bool tapered,
                   const Cell& cell) {
  const Record* line = keywords.find(name);
  if (line == nullptr || !cell.box()) return false;
  if (tapered) return true;
  throw line->error("the correction needs a taper",
                    "remove truncate, and start the taper before the cutoff");
}

}  // namespace polmd
