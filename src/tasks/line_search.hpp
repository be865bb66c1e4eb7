#pragma once

#include <functional>
#include <optional>

#include "tasks/atom_vectors.hpp"

namespace polmd {

/// A place on an energy surface.
struct SurfacePoint {
  AtomVectors positions;  ///< Å
  double energy = 0;      ///< kcal/mol
  AtomVectors gradient;   ///< kcal/mol/Å
};

/// Empty where the energy cannot be computed.
using Surface = std::function<std::optional<SurfacePoint>(AtomVectors positions)>;

/// The furthest that a search moves any atom, in Å. A van der Waals wall is finite and multipoles
/// attract without bound behind it, so a step must be too short to leap it.
inline constexpr double longest_step = 0.3;

/// Looks along `direction`, first at its full length, for a point that meets the strong Wolfe
/// conditions. For short moves the slopes alone decide. Failing that, it returns the furthest point
/// at which the energy still fell, if there was one.
std::optional<SurfacePoint> search_line(const Surface& surface, const SurfacePoint& start,
                                        const AtomVectors& direction);

}  // namespace polmd
