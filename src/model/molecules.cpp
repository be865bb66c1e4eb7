#include "model/molecules.hpp"

#include <bit>
#include <cmath>
#include <cstdint>
#include <vector>

#include "model/graph.hpp"

namespace polmd {
namespace {

/// The lattice vector whose removal shortens a bond; zero if the bond does not cross the wall.
Vec3d crossing(const Vec3d& bond, const Lattice& lattice) {
  const Vec3d fraction = lattice.reciprocal * bond;
  if (dot(fraction, fraction) < 0.25) return {};
  const Vec3d shift = lattice.nearest_cell(bond) * lattice.vectors;
  return dot(shift, shift) < 2 * dot(shift, bond) ? shift : Vec3d{};
}

bool any_bond_crosses(std::span<const Vec3d> positions, std::span<const int> molecule,
                      const Topology& topology, const Lattice& lattice) {
  for (const int atom : molecule) {
    for (const int partner : topology.neighbors(atom)) {
      if (partner > atom && crossing(positions[partner] - positions[atom], lattice) != Vec3d{}) {
        return true;
      }
    }
  }
  return false;
}

Vec3d centre_of_mass(std::span<const Vec3d> positions, std::span<const int> molecule,
                     const Topology& topology) {
  Vec3d moment{};
  double mass = 0;
  for (const int atom : molecule) {
    moment += topology.atom(atom).mass * positions[atom];
    mass += topology.atom(atom).mass;
  }
  return mass > 0 ? moment / mass : positions[molecule.front()];
}

/// A position rounded to about 1e-5 Å, the same for all its images.
Vec3<std::int64_t> spot_of(const Vec3d& position, const Lattice& lattice) {
  constexpr std::int64_t parts = 1 << 24;
  const Vec3d scaled = lattice.periodic()
                           ? static_cast<double>(parts) * (lattice.reciprocal * position)
                           : 1e5 * position;
  const std::int64_t mask = lattice.periodic() ? parts - 1 : -1;
  return {std::llrint(scaled.x) & mask, std::llrint(scaled.y) & mask, std::llrint(scaled.z) & mask};
}

}  // namespace

bool make_molecules_whole(std::span<Vec3d> positions, const Topology& topology, const Cell& cell) {
  if (!cell.periodic()) return true;
  const Lattice lattice = cell.lattice();
  Neighborhood outward(topology.bonds, Neighborhood::beyond);
  bool whole = true;
  for (int index = 0; index < topology.molecules.size(); ++index) {
    const auto molecule = topology.molecules[index];
    if (!any_bond_crosses(positions, molecule, topology, lattice)) continue;
    for (const int atom : outward.move_to(molecule.front())) {
      for (const int partner : topology.neighbors(atom)) {
        if (outward.steps_to(partner) >= outward.steps_to(atom)) continue;
        positions[atom] -= crossing(positions[atom] - positions[partner], lattice);
        break;
      }
    }
    whole = whole && !any_bond_crosses(positions, molecule, topology, lattice);
  }
  return whole;
}

void wrap_molecules(std::span<Vec3d> positions, const Topology& topology, const Cell& cell) {
  if (!cell.periodic() || cell.improvised) return;
  const Lattice lattice = cell.lattice();
  for (int index = 0; index < topology.bodies.size(); ++index) {
    const auto body = topology.bodies[index];
    const Vec3d centre = centre_of_mass(positions, body, topology);
    const Vec3d shift = lattice.home(centre, is_body_centred(cell.shape));
    for (const int atom : body) positions[atom] -= shift;
  }
}

std::optional<std::pair<int, int>> find_coincident_atoms(std::span<const Vec3d> positions,
                                                         const Cell& cell) {
  const Lattice lattice = cell.lattice();
  // A hash table of atoms with open addressing, at most half full.
  const int bits = std::bit_width(2 * positions.size() + 1);
  std::vector<int> slots(std::size_t{1} << bits, -1);
  for (int atom = 0; atom < std::ssize(positions); ++atom) {
    const auto spot = spot_of(positions[atom], lattice);
    std::uint64_t hash = 0;
    for (int axis = 0; axis < 3; ++axis) {
      hash = (std::rotl(hash, 29) ^ static_cast<std::uint64_t>(spot[axis])) * 0x9E3779B97F4A7C15U;
    }
    std::size_t slot = hash >> (64 - bits);
    for (; slots[slot] >= 0; slot = (slot + 1) % slots.size()) {
      if (spot_of(positions[slots[slot]], lattice) == spot) return std::pair(slots[slot], atom);
    }
    slots[slot] = atom;
  }
  return {};
}

}  // namespace polmd
