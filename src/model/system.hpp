#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/index_rows.hpp"
#include "model/cell.hpp"
#include "model/inactive_atoms.hpp"
#include "model/nonbonded.hpp"
#include "model/restraints.hpp"
#include "model/snap.hpp"
#include "model/valence.hpp"
#include "physics/massless_site.hpp"

namespace polmd {

/// Atoms with their force field: all that is needed to evaluate an energy at any coordinates.
struct System {
  std::vector<double> masses;  ///< g/mol
  IndexRows bonds;             ///< for each atom, its neighbours
  CellShape cell_shape = CellShape::none;
  /// Whether bonds close a loop through the cell wall, so that no choice of images makes the
  /// molecules whole. Bonded vectors and scaled pairs then take the nearest image.
  bool bonds_wrap = false;
  std::vector<MasslessSite> massless_sites;  ///< placed before each evaluation
  InactiveAtoms inactive;

  Valence valence;
  Restraints restraints;
  std::optional<VanDerWaals> van_der_waals;
  std::optional<Dispersion> dispersion;
  std::optional<Charges> charges;
  std::optional<Electrostatics> electrostatics;
  std::optional<OuterField> outer_field;
  std::optional<Snap> snap;
  std::optional<Zbl> zbl;

  bool has_applied_field() const { return outer_field && outer_field->applied != Vec3d{}; }
  int atom_count() const { return static_cast<int>(masses.size()); }
  int active_count() const { return atom_count() - inactive.count(); }
};

/// Where the atoms are. Molecules are whole, and may lie outside the cell.
struct Configuration {
  std::vector<Vec3d> positions;  ///< Å
  Cell cell;
};

}  // namespace polmd
