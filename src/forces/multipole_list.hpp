#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "forces/mapped.hpp"
#include "forces/neighbor_list.hpp"
#include "ops/list_pruning.hpp"
#include "ops/multipole_pairs.hpp"

namespace polmd {

/// The pairs of electrostatics and how each is screened. An evaluation visits them many times, so
/// it first cuts the list down to the cutoff and sets the damped pairs apart as near ones.
template <class Real>
class MultipoleList {
 public:
  MultipoleList(const DeviceState& state, const Electrostatics& model, const IndexRows& bonds,
                const SitePositions& sites, const Configuration& first)
      : status_(state.status),
        real_space_only_(model.real_space_only),
        kind_count_(model.polarization ? model.polarization->kind_count : 1),
        closest_squared_(static_cast<Real>(power<2>(closest_distance(model)))),
        buffered_(state, first,
                  {.sites = sites,
                   .bonds = bonds,
                   .kinds = model.polarization
                                ? mapped(model.polarization->sites, &Polarization::Site::kind)
                                : std::vector<int>(state.atom_count),
                   .scaled = model.scaled,
                   .ignored_scalings = 0,
                   .cutoff = model.cutoff,
                   .buffer = buffer}),
        damping_(state.device,
                 mapped(damping(model), [](double value) { return static_cast<Real>(value); })),
        close_squared_(state.device,
                       mapped(damping(model),
                              [&](double value) {
                                return static_cast<Real>(power<2>(close_distance(model, value)));
                              })),
        scales_(state.device, mapped(model.scaled.scales, pair_scales)),
        far_(state.device, buffered_.pairs().cluster_count,
             buffered_.expected_neighbors(model.cutoff)),
        near_(state.device, buffered_.pairs().cluster_count,
              buffered_.pairs().near.capacity + buffered_.expected_neighbors(4)),
        closest_(state.device, buffered_.pairs().cluster_count, buffered_.expected_neighbors(3.5)) {
  }

  NeighborList<Real>& buffered() { return buffered_; }
  const NeighborList<Real>& buffered() const { return buffered_; }

  /// After the buffered list has placed its sites.
  Program prune() const {
    const PairList<Real> list = buffered_.pairs();
    return Program().launch(PruneList<Real>{list.cluster_count, list, close_squared_.data(),
                                            kind_count_, closest_squared_, far_.rows(),
                                            near_.rows(), closest_.rows(), status_});
  }

  PairList<Real> pairs() const {
    PairList<Real> list = buffered_.pairs();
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

  Screening<Real> screening(const std::optional<EwaldSum>& ewald) const {
    const auto beta = static_cast<Real>(ewald ? ewald->coefficient : 0);
    return {beta,           real_space_only_ ? 0 : beta,     damping_.data(), kind_count_,
            scales_.data(), static_cast<int>(scales_.size())};
  }

  bool grow() { return std::max({buffered_.grow(), far_.grow(), near_.grow(), closest_.grow()}); }

 private:
  static constexpr double buffer = 2.2;  // Å; only the pruning pays for the pairs in it

  /// An undamped pair is one whose damping has died away at any distance.
  static std::vector<double> damping(const Electrostatics& model) {
    return mapped(model.polarization ? model.polarization->damping : std::vector<double>{0},
                  [](double value) { return value == 0 ? 1e20 : value; });
  }

  /// The preconditioner gains from bonds and hydrogen bonds, and loses from pairs beyond them.
  static double closest_distance(const Electrostatics& model) {
    return model.polarization && model.polarization->mutual ? std::min(model.cutoff, 2.6) : 0;
  }

  static double close_distance(const Electrostatics& model, double damping) {
    return std::max(std::cbrt(thole_reach<Real> / damping), closest_distance(model));
  }

  static Padded<PairScales<Real>> pair_scales(const Electrostatics::Scales& scales) {
    return {
        {static_cast<Real>(scales.multipole), static_cast<Real>((scales.direct + scales.polar) / 2),
         static_cast<Real>((scales.direct - scales.polar) / 2), static_cast<Real>(scales.mutual)}};
  }

  Status* status_;
  bool real_space_only_;
  int kind_count_;
  Real closest_squared_;
  NeighborList<Real> buffered_;
  Buffer<Real> damping_, close_squared_;
  Buffer<Padded<PairScales<Real>>> scales_;
  RowStore<FarEntry> far_;
  RowStore<NearEntry> near_, closest_;
};

}  // namespace polmd
