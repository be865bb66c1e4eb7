#pragma once

#include <deque>
#include <optional>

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
  Lbfgs(Surface surface, SurfacePoint start);

  /// One iteration. Empty if not even steepest descent finds a better point.
  std::optional<Move> advance();

  const SurfacePoint& point() const { return point_; }

 private:
  /// A step s, and the change y of the gradient over it.
  struct Secant {
    AtomVectors s, y;
    double curvature;  ///< s·y
  };

  AtomVectors direction() const;

  Surface surface_;
  SurfacePoint point_;
  std::deque<Secant> history_;  ///< newest first
};

}  // namespace polmd
