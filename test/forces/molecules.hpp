// Small molecules with made-up parameters, chosen to reach every branch of the force field.
#pragma once

#include "forces/specimen.hpp"

namespace polmd::test {

/// A bent amide, H(O=)C-NH-CHF-OH, beside a water molecule and an ion. It has every valence term,
/// every kind of frame, reduced sites, scaled pairs, three polarization groups in one molecule and
/// an atom that does not polarize.
Specimen solvated_amide();

/// Two water molecules and an ion, for which one set of induced dipoles is enough.
Specimen hydrated_ion();

/// An endless helix that is bonded through the cell wall, with so many turns in a cell.
Specimen polymer(int turns);

}  // namespace polmd::test
