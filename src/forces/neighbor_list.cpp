#include "forces/neighbor_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <stdexcept>
#include <type_traits>

#include "ops/list_placing.hpp"

namespace polmd {
namespace {

constexpr double liquid_density = 0.1;  // atoms/Å³
constexpr double column_width = 6;      // Å
constexpr double bin_height = 0.25;     // of that width
constexpr double usual_overhang = 3;    // Å

Bins choose_bins(const Configuration& first, double cutoff) {
  const Lattice lattice = first.cell.lattice();
  Bins bins{};
  Vec3d widths{};
  for (int axis = 0; axis < 3; ++axis) {
    if (lattice.periodic()) {
      widths[axis] = lattice.width(axis);
    } else {
      const auto [low, high] =
          std::ranges::minmax(first.positions, {}, [axis](const Vec3d& r) { return r[axis]; });
      bins.corner[axis] = low[axis] - 1;
      widths[axis] = high[axis] - low[axis] + 2;
      bins.inverse_edges[axis] = 1 / widths[axis];
    }
  }
  // A gas gets larger bins, so that their number stays in proportion to that of the atoms.
  const double most =
      std::isfinite(cutoff) ? 1 + static_cast<double>(first.positions.size()) / 2 : 1;
  for (double edge = column_width;; edge *= 1.25) {  // NOLINT(bugprone-float-loop-counter)
    const auto along = [edge](double width) { return std::max(1.0, std::round(width / edge)); };
    const Vec3d counts{along(widths.x), along(widths.y), along(widths.z / bin_height)};
    if (counts.x * counts.y * counts.z <= most) {
      bins.counts = convert<int>(counts);
      return bins;
    }
  }
}

int longest_scaled_row(const ListRequest& request) {
  const ScaledPartnerRows& scaled = request.scaled;
  std::ptrdiff_t longest = 0;
  for (std::size_t atom = 0; atom + 1 < scaled.first.size(); ++atom) {
    longest = std::max(longest,
                       std::count_if(scaled.kinds.begin() + scaled.first[atom],
                                     scaled.kinds.begin() + scaled.first[atom + 1], [&](int kind) {
                                       return (request.ignored_scalings >> kind & 1) == 0;
                                     }));
  }
  return static_cast<int>(longest);
}

/// The bits that tell this many things apart.
int bits_for(double count) {
  return static_cast<int>(std::ceil(std::log2(count)));
}

}  // namespace

template <class Real>
NeighborList<Real>::NeighborList(const DeviceState& state, const Configuration& first,
                                 const ListRequest& request)
    : state_(state),
      sites_(request.sites),
      cutoff_(request.cutoff),
      buffer_(request.buffer),
      density_(first.cell.periodic() ? state.atom_count / first.cell.lattice().volume
                                     : liquid_density),
      ignored_scalings_(request.ignored_scalings),
      fixed_(request.fixed.empty() ? Buffer<std::uint8_t>() : Buffer(state.device, request.fixed)),
      bins_(choose_bins(first, request.cutoff)),
      cluster_atoms_(state.device, request.clusters),
      cluster_count_(static_cast<int>(cluster_atoms_.size())),
      kinds_(state.device, request.kinds),
      scaled_first_(state.device, request.scaled.first),
      scaled_partners_(state.device, request.scaled.partners),
      scaled_kinds_(state.device, request.scaled.kinds),
      reference_positions_(state.device, state.atom_count),
      reference_lattice_(state.device, first.cell.lattice()),
      flags_(state.device, {.outdated = 1, .unbuilt = 1}),
      unit_(state.device, 1),
      cells_(state.device, state.atom_count),
      keys_(state.device, cluster_count_),
      sorted_keys_(state.device, cluster_count_),
      order_(state.device, cluster_count_),
      sizes_(state.device, cluster_count_ + 1),
      cluster_slots_(state.device, cluster_count_ + 1),
      bin_slots_(state.device, bins_.total() + 1),
      slots_(state.device, state.atom_count),
      atom_of_slot_(state.device, state.atom_count),
      overhang_(state.device),
      reference_sites_(state.device, state.atom_count),
      // Harmless to visit, should a fault prevent the first build.
      clusters_(state.device, std::vector<Cluster>(cluster_count_, {.first_slot = 0, .count = 1})),
      placed_sites_(state.device, state.atom_count),
      images_(state.device, 1),
      far_(state.device, cluster_count_, expected_neighbors(radius())),
      near_(state.device, cluster_count_, 2 * longest_scaled_row(request)) {
  cover_images(first.cell.lattice(), usual_overhang);
}

template <class Real>
double NeighborList<Real>::radius() const {
  return cutoff_ + buffer_ + 0.01;  // the reference sites are rounded to float
}

template <class Real>
int NeighborList<Real>::expected_neighbors(double distance) const {
  const double in_sphere = 4.0 / 3 * std::numbers::pi * power<3>(distance + 1) * density_;
  return static_cast<int>(std::min<double>(1.25 * in_sphere + 8, state_.atom_count));
}

/// Widens the range of images to what a cell needs, and says whether it had to.
template <class Real>
bool NeighborList<Real>::cover_images(const Lattice& lattice, double overhang) {
  Vec3d needed{};
  for (int axis = 0; lattice.periodic() && axis < 3; ++axis) {
    needed[axis] = std::max<double>(
        range_.range[axis], std::ceil(1.05 * (radius() + 2 * overhang) / lattice.width(axis)));
  }
  format_.slot_shift =
      cluster_size + bits_for((2 * needed.x + 1) * (2 * needed.y + 1) * (2 * needed.z + 1));
  if (bits_for(state_.atom_count) + format_.slot_shift > 32) {
    throw std::runtime_error(fmt::format(
        "a cutoff of {} Å over {} atoms in this cell is more than a neighbour list can hold",
        cutoff_, state_.atom_count));
  }
  if (convert<int>(needed) == range_.range) return false;
  range_.range = convert<int>(needed);
  images_ = Buffer<Site<Real>>(state_.device, range_.count());
  return true;
}

template <class Real>
Program NeighborList<Real>::update(const Program& after_build) const {
  const PlaceSites<Real> place{std::max(state_.atom_count, range_.count()),
                               state_.atom_count,
                               sites_,
                               slots_.data(),
                               kinds_.data(),
                               cells_.data(),
                               range_,
                               unit_.data(),
                               placed_sites_.data(),
                               images_.data()};
  const CheckList<Real> check{.count = place.count,
                              .sites = sites_,
                              .reference = {reference_positions_.data(), reference_lattice_.data()},
                              .cutoff = cutoff_,
                              .buffer = buffer_,
                              .flags = flags_.data(),
                              .unit = unit_.data(),
                              .status = state_.status};
  return Program()
      .launch(PlaceAndCheck<Real>{check, place})
      .when(&flags_.data()->unbuilt, build(Program().launch(place).then(after_build)));
}

template <class Real>
Program NeighborList<Real>::build(const Program& with_slots) const {
  const int count = cluster_count_;
  const ListReference reference{reference_positions_.data(), reference_lattice_.data()};
  const BuildRows rows{.count = count,
                       .reference = reference,
                       .sites = reference_sites_.data(),
                       .cells = cells_.data(),
                       .scaled = {scaled_first_.data(), scaled_partners_.data(),
                                  scaled_kinds_.data(), ignored_scalings_},
                       .fixed = fixed_.data(),
                       .images = range_,
                       .format = format_,
                       .radius = static_cast<float>(radius()),
                       .bonds_wrap = sites_.bonds_wrap,
                       .bins = bins_,
                       .first_slots = bin_slots_.data(),
                       .overhang = overhang_.data(),
                       .clusters = clusters_.data(),
                       .far = far_.rows(),
                       .near = near_.rows(),
                       .status = state_.status};
  // Until the sort is done, the sizes hold the clusters in their input order.
  return Program()
      .launch(BinClusters{count, cluster_atoms_.data(), sites_, reference, flags_.data(), bins_,
                          cells_.data(), keys_.data(), sizes_.data(), overhang_.data(),
                          std::is_same_v<Real, float>, state_.status})
      .launch(SortByKey{count, bits_for(bins_.total() + 1), keys_.data(), sizes_.data(),
                        sorted_keys_.data(), order_.data()})
      .launch(SizeClusters{count, cluster_atoms_.data(), order_.data(), sizes_.data()})
      .launch(ExclusiveSum{count + 1, sizes_.data(), cluster_slots_.data()})
      .launch(FillSlots{std::max(count, bins_.total() + 1), count, bins_, cluster_atoms_.data(),
                        order_.data(), sorted_keys_.data(), cluster_slots_.data(), reference,
                        cells_.data(), slots_.data(), atom_of_slot_.data(), reference_sites_.data(),
                        clusters_.data(), bin_slots_.data()})
      .concurrently({Program().launch(rows), with_slots});
}

template <class Real>
PairList<Real> NeighborList<Real>::pairs() const {
  return {.cluster_count = cluster_count_,
          .clusters = clusters_.data(),
          .sites = placed_sites_.data(),
          .images = images_.data(),
          .unit = unit_.data(),
          .cutoff_squared = static_cast<Real>(cutoff_ * cutoff_),
          .format = format_,
          .far = far_.rows(),
          .near = near_.rows()};
}

template <class Real>
bool NeighborList<Real>::grow() {
  const bool more_images = cover_images(reference_lattice_.download(), overhang_.download());
  return std::max({more_images, far_.grow(), near_.grow()});
}

template <class Real>
std::vector<Region> NeighborList<Real>::memory() const {
  return {reference_positions_.region(), reference_lattice_.region(), flags_.region()};
}

template <class Real>
void NeighborList<Real>::memory_restored() {
  flags_.upload({.outdated = flags_.download().outdated, .unbuilt = 1});
}

template class NeighborList<float>;
template class NeighborList<double>;

}  // namespace polmd
