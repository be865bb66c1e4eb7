#include "model/inactive_pairs.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace polmd {

std::vector<Electrostatics> split_off_pair_terms(const Electrostatics& model,
                                                 const InactiveAtoms& inactive) {
  Electrostatics whole = model;
  whole.multipole_term = model.multipole_term && model.ewald;
  whole.repulsion.reset();
  whole.charge_transfer.reset();

  Electrostatics pairs = model;
  pairs.multipole_term = model.multipole_term && !model.ewald;
  pairs.ewald.reset();
  pairs.polarization.reset();
  pairs.exchange.reset();
  const auto is_still = [&](int atom) { return atom < 0 || inactive.has(atom); };
  for (int atom = 0; const LocalFrame& frame : model.frames) {
    const bool still = std::ranges::all_of(std::array{atom++, frame.z, frame.x, frame.y}, is_still);
    pairs.fixed.push_back(still ? 1 : 0);
  }
  // Charge flux carries the motion of an active atom to the charges of inactive ones.
  for (const auto& [atoms, formula] : model.flux.interactions) {
    if (inactive.has_all(atoms)) continue;
    for (const int atom : atoms) pairs.fixed[atom] = 0;
  }

  std::vector<Electrostatics> parts;
  if (whole.multipole_term || whole.polarization) parts.push_back(std::move(whole));
  if (pairs.multipole_term || pairs.repulsion || pairs.charge_transfer) {
    parts.push_back(std::move(pairs));
  }
  return parts;
}

}  // namespace polmd
