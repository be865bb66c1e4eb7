// Which atoms are being decoupled from the rest, and how far.
#pragma once

#include <vector>

#include "model/keywords.hpp"

namespace polmd {

/// A state of the ligand. Each factor runs from 0, decoupled, to 1, the force field as it is.
struct Lambdas {
  double electrostatic = 1;
  double van_der_waals = 1;  ///< also for repulsion and dispersion
  double torsion = 1;

  bool operator==(const Lambdas&) const = default;
};

struct Alchemy {
  std::vector<bool> in_ligand;  ///< for each atom
  Lambdas lambdas;              ///< all 1 if there is no ligand
  bool annihilate = false;      ///< whether van der Waals pairs within the ligand fade too

  bool has_ligand() const;
  /// The factor on an atom's charge, multipoles and polarizability.
  double electrostatic_scale(int atom) const { return in_ligand[atom] ? lambdas.electrostatic : 1; }
  /// The λ of a pair's van der Waals energy, repulsion and dispersion.
  double coupling(int a, int b) const {
    const bool fades = annihilate ? in_ligand[a] || in_ligand[b] : in_ligand[a] != in_ligand[b];
    return fades ? lambdas.van_der_waals : 1;
  }
};

/// From LIGAND, MUTATE, the …-LAMBDA keywords and VDW-ANNIHILATE.
Alchemy read_alchemy(const Keywords& keywords, int atom_count, Messages& messages);

}  // namespace polmd
