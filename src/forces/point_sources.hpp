#pragma once

#include <vector>

#include "forces/mapped.hpp"
#include "ops/pair_list.hpp"
#include "physics/multipole.hpp"

namespace polmd {

/// In the form that the kernels read.
template <class Real>
std::vector<Padded<PointSource<Real>>> point_sources(const std::vector<double>& values) {
  return mapped(values,
                [](double value) { return Padded<PointSource<Real>>{{static_cast<Real>(value)}}; });
}

}  // namespace polmd
