#pragma once

#include <vector>

namespace polmd {

/// D(m) for each point of one axis of the grid: the squared transform of the B-spline, times the
/// square of the factor ζ that makes the interpolation best in the least-squares sense.
std::vector<double> spline_moduli(int points, int order);

}  // namespace polmd
