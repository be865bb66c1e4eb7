// The parameters of the terms that come from overlapping densities, which HIPPO and AMOEBA+ have.
#pragma once

#include <array>
#include <vector>

#include "model/alchemy.hpp"
#include "model/keywords.hpp"
#include "model/nonbonded.hpp"
#include "model/topology.hpp"

namespace polmd {

class OverlapParameters {
 public:
  /// `multipoles` and `polarizes` say which of the electrostatic terms are in use.
  OverlapParameters(const Keywords& keywords, const Topology& topology, const Alchemy& alchemy,
                    bool multipoles, bool polarizes);

  bool penetrates() const { return !penetration_.empty(); }
  bool repels() const { return !repulsion_.empty(); }
  bool transfers() const { return !transfer_.empty(); }
  bool exchanges() const { return !exchange_.empty(); }

  /// Atoms with the same records behave alike.
  std::array<const Record*, 4> records_of(int atom) const;

  /// The charge of the multipole that repels, e.
  double repelling_charge(int atom) const;

  Electrostatics::Pair::Penetration penetration(int own, int other) const;
  Electrostatics::Pair::Repulsion repulsion(int own, int other) const;
  Electrostatics::Pair::Transfer transfer(int own, int other) const;
  Electrostatics::Pair::Exchange exchange(int own, int other,
                                          const std::vector<double>& polarizabilities) const;

 private:
  const Keywords& keywords_;
  const Alchemy& alchemy_;
  /// The record of each atom; empty if the term is not in use.
  std::vector<const Record*> penetration_, repulsion_, transfer_, exchange_;
};

}  // namespace polmd
