#include "forces/fault_report.hpp"

#include <fmt/format.h>

#include <cmath>
#include <limits>

namespace polmd {
namespace {

std::string cause(Fault fault) {
  switch (fault) {
    case Fault::dipoles_diverged:
      return "the induced dipoles of the polarization did not converge";
    case Fault::not_finite:
      return "a force or a position is out of range";
    case Fault::too_fast:
      return "the motion is too fast for the time step";
    case Fault::cell_too_fast:
      return "the barostat would deform the cell too much in one step";
    case Fault::constraint_broken:
      return "the constraints cannot be met";
    case Fault::too_far_apart:
      return "only --precision double can resolve atoms this far apart";
    default:
      return "a neighbour list cannot hold the pairs";
  }
}

}  // namespace

std::string describe(const Status& status, const std::vector<Vec3d>& positions,
                     const Lattice& lattice) {
  if (status.atom < 0) return cause(status.fault);
  int nearest = -1;
  double distance = std::numeric_limits<double>::infinity();
  for (int other = 0; other < static_cast<int>(positions.size()); ++other) {
    const double to_other = norm(lattice.image(positions[other] - positions[status.atom]));
    if (other != status.atom && to_other < distance) {
      nearest = other;
      distance = to_other;
    }
  }
  std::string where = fmt::format("{} at atom {}", cause(status.fault), status.atom + 1);
  if (nearest < 0) return where;
  return fmt::format("{}, which is {:.3f} Å from atom {}", where, distance, nearest + 1);
}

}  // namespace polmd
