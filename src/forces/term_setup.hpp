#pragma once

#include <vector>

#include "forces/force_term.hpp"
#include "model/system.hpp"
#include "ops/list_sorting.hpp"

namespace polmd {

/// What the terms of one level are made from. Its references last only while they are constructed.
struct TermSetup {
  DeviceState state;
  const System& system;
  const Configuration& first;                 ///< which sizes the lists
  const std::vector<ClusterAtoms>& clusters;  ///< of bonded atoms, for those lists
  Precision precision;
  ShareLayout& layout;
};

/// The result of `make<Real>()`, for the type in which a precision computes its pairs and meshes.
template <class Make>
auto in_precision(Precision precision, const Make& make) {
  return precision == Precision::mixed ? make.template operator()<float>()
                                       : make.template operator()<double>();
}

}  // namespace polmd
