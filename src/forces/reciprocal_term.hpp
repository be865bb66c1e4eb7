#pragma once

#include <memory>
#include <vector>

#include "forces/force_term.hpp"
#include "model/nonbonded.hpp"

namespace polmd {

/// The part of an Ewald sum over point sources that does not come from their pairs.
struct ReciprocalSum {
  Term term;
  EwaldSum ewald;
  const std::vector<double>& sources;  ///< charges or dispersion coefficients
  double factor;                       ///< on the whole energy
};

/// It needs no neighbour list, so it runs while one is checked and rebuilt.
std::unique_ptr<ForceTerm> make_reciprocal_term(const TermSetup& setup, const ReciprocalSum& sum);

}  // namespace polmd
