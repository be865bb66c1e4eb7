#include "forces/item.hpp"

namespace polmd {

ItemVisitor dividing_among(std::span<double> atom_energies, Term term) {
  return [atom_energies, term](const Item& item) {
    std::span<const int> owners = item.atoms;
    if (owners.size() > 2) {
      owners = owners.subspan(1, term == Term::out_of_plane_bend ? 1 : owners.size() - 2);
    }
    for (const int atom : owners) {
      atom_energies[atom] += item.energy / static_cast<double>(owners.size());
    }
  };
}

}  // namespace polmd
