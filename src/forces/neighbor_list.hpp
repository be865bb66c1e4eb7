#pragma once

#include <cstdint>
#include <vector>

#include "forces/force_term.hpp"
#include "forces/row_store.hpp"
#include "model/system.hpp"
#include "ops/list_building.hpp"

namespace polmd {

/// What a term wants listed. The host data need not outlive the list's constructor.
struct ListRequest {
  SitePositions sites;
  const std::vector<ClusterAtoms>& clusters;
  const std::vector<int>& kinds;  ///< of each atom
  const ScaledPartnerRows& scaled;
  /// A bit for each scaling, of at most 25, under which a pair does nothing.
  std::uint32_t ignored_scalings;
  double cutoff, buffer;  ///< Å
  /// Empty, or a flag for each site. A pair of flagged sites is not listed.
  std::vector<std::uint8_t> fixed = {};
};

/// The pairs of one term, out to its cutoff and a buffer. The list is rebuilt on the device
/// whenever an atom has moved too far. Its near rows hold the scaled pairs.
template <class Real>
class NeighborList {
 public:
  NeighborList(const DeviceState& state, const Configuration& first, const ListRequest& request);

  /// Moves the sites to where the atoms are. If the list is out of date, rebuilds it and runs
  /// `after_build`, which may read the new slots. The pairs are then ready.
  Program update(const Program& after_build = {}) const;

  PairList<Real> pairs() const;
  const Buffer<int>& slots() const { return slots_; }
  const int* atom_of_slot() const { return atom_of_slot_.data(); }

  /// A generous guess at the number of atoms within a distance of any atom of a cluster.
  int expected_neighbors(double distance) const;

  bool grow();
  std::vector<Region> memory() const;
  void memory_restored();

 private:
  double radius() const;
  bool cover_images(const Lattice& lattice, double overhang);
  Program build(const Program& with_slots) const;

  DeviceState state_;
  SitePositions sites_;
  double cutoff_, buffer_, density_;
  std::uint32_t ignored_scalings_;
  Buffer<std::uint8_t> fixed_;
  Bins bins_;
  Buffer<ClusterAtoms> cluster_atoms_;
  int cluster_count_;
  ImageRange range_{};
  EntryFormat format_{};

  Buffer<int> kinds_, scaled_first_, scaled_partners_;
  Buffer<std::uint8_t> scaled_kinds_;
  Buffer<Vec3d> reference_positions_;
  Scalar<Lattice> reference_lattice_;
  Scalar<ListFlags> flags_;
  Scalar<Real> unit_;
  Buffer<Vec3i> cells_;
  Buffer<std::uint32_t> keys_, sorted_keys_;
  Buffer<int> order_, sizes_, cluster_slots_, bin_slots_, slots_, atom_of_slot_;
  Scalar<float> overhang_;
  Buffer<ReferenceSite> reference_sites_;
  Buffer<Cluster> clusters_;
  Buffer<Site<Real>> placed_sites_, images_;
  RowStore<FarEntry> far_;
  RowStore<NearEntry> near_;
};

}  // namespace polmd
