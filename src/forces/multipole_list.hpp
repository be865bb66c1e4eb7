#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "forces/mapped.hpp"
#include "forces/neighbor_list.hpp"
#include "ops/list_pruning.hpp"
#include "physics/exponential_ladder.hpp"

namespace polmd {

/// The pairs of all terms on multipoles. An evaluation visits them many times, so it first cuts the
/// list down to the cutoff, and sets the pairs that are damped or overlap apart as near ones.
template <class Real>
class MultipoleList {
 public:
  MultipoleList(const DeviceState& state, const Electrostatics& model,
                const std::vector<ClusterAtoms>& clusters, const SitePositions& sites,
                const Configuration& first)
      : status_(state.status),
        kind_count_(model.kind_count),
        cutoff_(model.cutoff),
        closest_squared_(static_cast<Real>(power<2>(closest_distance(model)))),
        buffered_(state, first,
                  {.sites = sites,
                   .clusters = clusters,
                   .kinds = model.kinds,
                   .scaled = model.scaled,
                   .ignored_scalings = 0,
                   .cutoff = range(model),
                   .buffer = buffer,
                   .fixed = model.fixed}),
        close_squared_(state.device,
                       mapped(model.pairs,
                              [&](const Electrostatics::Pair& pair) {
                                return static_cast<Real>(power<2>(close_distance(model, pair)));
                              })),
        far_(state.device, buffered_.pairs().cluster_count,
             buffered_.expected_neighbors(range(model))),
        near_(state.device, buffered_.pairs().cluster_count,
              buffered_.pairs().near.capacity +
                  buffered_.expected_neighbors(model.damping == Damping::thole ? usual_thole_range
                                                                               : range(model))),
        closest_(state.device, buffered_.pairs().cluster_count,
                 buffered_.expected_neighbors(usual_closest_range)) {}

  NeighborList<Real>& buffered() { return buffered_; }
  const NeighborList<Real>& buffered() const { return buffered_; }

  /// After the buffered list has placed its sites.
  Program prune() const {
    const PairList<Real> list = buffered_.pairs();
    return Program().launch(PruneList<Real>{list.cluster_count, list, close_squared_.data(),
                                            kind_count_, closest_squared_, far_.rows(),
                                            near_.rows(), closest_.rows(), status_});
  }

  PairList<Real> pairs() const { return pairs_within(cutoff_); }

  PairList<Real> pairs_within(double cutoff) const {
    PairList<Real> list = buffered_.pairs();
    list.cutoff_squared = std::min(list.cutoff_squared, static_cast<Real>(cutoff * cutoff));
    list.far = far_.rows();
    list.near = near_.rows();
    return list;
  }

  /// Only the near rows, and only the pairs that the preconditioner couples.
  PairList<Real> closest_pairs() const {
    PairList<Real> list = buffered_.pairs();
    list.near = closest_.rows();
    list.cutoff_squared = closest_squared_;
    return list;
  }

  bool grow() { return std::max({buffered_.grow(), far_.grow(), near_.grow(), closest_.grow()}); }

 private:
  static constexpr double buffer = 2.2;  // Å; only the pruning pays for the pairs in it
  // These only choose the first capacity of the rows, Å.
  static constexpr double usual_thole_range = 4;
  static constexpr double usual_closest_range = 3.5;

  static double overlap_range(const Electrostatics& model) {
    return std::max({model.repulsion ? model.repulsion->range.cutoff : 0,
                     model.charge_transfer ? model.charge_transfer->cutoff : 0,
                     model.exchange ? model.exchange->cutoff : 0});
  }

  static double range(const Electrostatics& model) {
    return std::max(model.cutoff, overlap_range(model));
  }

  /// The preconditioner gains from bonds and hydrogen bonds, and loses from pairs beyond them.
  static double closest_distance(const Electrostatics& model) {
    return model.polarization && model.polarization->mutual() ? std::min(model.cutoff, 2.6) : 0;
  }

  static double close_distance(const Electrostatics& model, const Electrostatics::Pair& pair) {
    constexpr double coincident = 0.1;  // Å; only near pairs are `kept_apart`
    const auto reach = [](double limit, double rate) { return rate > 0 ? limit / rate : 0; };
    const double softer = std::ranges::min(pair.penetration.exponents);
    return std::max({coincident, closest_distance(model), overlap_range(model),
                     std::cbrt(reach(thole_reach<Real>, pair.thole)),
                     power<2>(std::cbrt(reach(thole_reach<Real>, pair.direct))),
                     reach(exponential_reach<Real>, softer)});
  }

  Status* status_;
  int kind_count_;
  double cutoff_;
  Real closest_squared_;
  NeighborList<Real> buffered_;
  Buffer<Real> close_squared_;
  RowStore<FarEntry> far_;
  RowStore<NearEntry> near_, closest_;
};

}  // namespace polmd
