#include "dynamics/scheme.hpp"

namespace polmd {

int overall_modes(const System& system) {
  if (system.atom_count() == 1) return 0;
  if (system.cell_shape != CellShape::none) return 3;
  return system.atom_count() == 2 ? 5 : 6;
}

int degrees_of_freedom(const System& system, const Scheme& scheme) {
  return scheme.degrees_of_freedom.value_or(3 * system.atom_count() - overall_modes(system));
}

}  // namespace polmd
