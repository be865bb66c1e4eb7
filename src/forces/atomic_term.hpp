#pragma once

#include <cmath>
#include <vector>

#include "forces/neighbor_list.hpp"

namespace polmd {

/// What the terms share that know nothing of bonds: a list of all pairs, in which each atom is a
/// cluster, and an energy and one share of the gradient for each atom.
template <class Real>
class AtomicTerm : public ForceTerm {
 public:
  const Buffer<Totals>& totals() const override { return totals_; }

  std::vector<TermEnergy> breakdown() const override {
    const Totals sum = totals_.download().front();
    return {{term_, sum.energy, std::llround(sum.interactions)}};
  }

  std::vector<double> atom_energies(Term /*term*/) const override {
    return atom_energies_.download();
  }
  bool grow() override { return list_.grow(); }
  std::vector<Region> memory() const override { return list_.memory(); }
  void memory_restored() override { list_.memory_restored(); }

 protected:
  AtomicTerm(Term term, const DeviceState& state, const Configuration& first,
             const std::vector<int>& kinds, double cutoff, ShareLayout& layout)
      : term_(term),
        places_(state.device, claim_shares(state.atom_count, layout)),
        atom_energies_(state.device, state.atom_count),
        totals_(state.device, 1),
        list_(state, first,
              {.sites = {state.positions, nullptr, state.lattice, false},
               .bonds = IndexRows::from_pairs(state.atom_count, {}),
               .kinds = kinds,
               .scaled = {std::vector<int>(state.atom_count + 1), {}, {}},
               .ignored_scalings = 0,
               .cutoff = cutoff,
               .buffer = list_buffer}) {}

  const NeighborList<Real>& list() const { return list_; }
  const int* places() const { return places_.data(); }
  double* energies() const { return atom_energies_.data(); }

 private:
  static constexpr double list_buffer = 1;  // Å

  static std::vector<int> claim_shares(int atom_count, ShareLayout& layout) {
    std::vector<int> places(atom_count);
    for (int atom = 0; atom < atom_count; ++atom) places[atom] = layout.claim(atom);
    return places;
  }

  Term term_;
  Buffer<int> places_;
  Buffer<double> atom_energies_;
  Buffer<Totals> totals_;
  NeighborList<Real> list_;
};

}  // namespace polmd
