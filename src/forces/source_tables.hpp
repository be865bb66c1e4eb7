// The sources of a model, in the form and the precision that the kernels read.
#pragma once

#include <vector>

#include "forces/mapped.hpp"
#include "ops/pair_list.hpp"
#include "physics/multipole.hpp"

namespace polmd {

template <class Real>
std::vector<Padded<PointSource<Real>>> point_sources(const std::vector<double>& values) {
  return mapped(values,
                [](double value) { return Padded<PointSource<Real>>{{static_cast<Real>(value)}}; });
}

template <class Real>
std::vector<Multipole<Real>> narrowed(const std::vector<Multipole<double>>& multipoles) {
  return mapped(multipoles,
                [](const Multipole<double>& multipole) { return convert<Real>(multipole); });
}

}  // namespace polmd
