#pragma once

#include <optional>

#include "tasks/inverse_hessian.hpp"
#include "tasks/line_search.hpp"

namespace polmd {

struct Move {
  double energy_drop = 0;  ///< kcal/mol
  double distance = 0;     ///< root mean square over the atoms, Å
  double angle = 0;        ///< from steepest descent, degrees
};

/// Limited-memory BFGS: descends by an inverse Hessian that it builds from its last steps.
class Lbfgs {
 public:
  Lbfgs(Device& device, Surface surface, SurfacePoint start);

  /// One iteration. Empty if not even steepest descent finds a better point.
  std::optional<Move> advance();

  const SurfacePoint& point() const { return point_; }

 private:
  Surface surface_;
  SurfacePoint point_;
  InverseHessian inverse_hessian_;
};

}  // namespace polmd
