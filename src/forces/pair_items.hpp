// Runs a pair kernel on the host, one pair at a time, so that each pair's energy can be seen. The
// memory must be that of the CPU back end.
#pragma once

#include <array>
#include <functional>

#include "forces/item.hpp"
#include "ops/pair_list.hpp"

namespace polmd {

struct ListedPair {
  std::array<int, 2> atoms;  ///< ascending
  std::array<int, 2> slots;
  Pair<double, int> geometry;
  bool near;

  /// What a kernel that measures adds up for this pair alone, with these values on its two sites.
  template <class Kernel, class Atom>
  double energy(const Kernel& kernel, const Atom& own, const Atom& other) const {
    typename Kernel::template Sums<double> sums{};
    if (near) {
      kernel.near(own, other, geometry, sums);
    } else if constexpr (Kernel::visits_far) {
      kernel.far(own, other, geometry, sums);
    }
    // An atom meets each of its own images twice, from opposite sides.
    return atoms[0] == atoms[1] ? sums.energy / 2 : sums.energy;
  }

  /// The same with the kernel's own values.
  template <class Kernel>
  double energy(const Kernel& kernel) const {
    using Atom = typename Kernel::template Atom<double>;
    if constexpr (std::is_empty_v<Atom>) {
      return energy(kernel, Atom{}, Atom{});
    } else {
      return energy<Kernel, Atom>(kernel, kernel.atoms[slots[0]], kernel.atoms[slots[1]]);
    }
  }
};

using PairEnergyOf = std::function<double(const ListedPair&)>;

/// Visits the pairs within the cutoff that have an energy, in the order of their atoms.
void list_pairs(const PairList<double>& list, const int* atom_of_slot,
                const PairEnergyOf& energy_of, const ItemVisitor& visit);

}  // namespace polmd
