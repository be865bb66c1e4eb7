// From the model of dispersion to the law that the pair kernel takes.
#pragma once

#include "forces/radial_term.hpp"

namespace polmd {

RadialRequest list_request(const Dispersion& model);

template <class Real>
void add_law(RadialTerm<Real>& term, const Dispersion& model);

}  // namespace polmd
