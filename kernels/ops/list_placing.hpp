#pragma once

#include <cmath>

#include "ops/list_building.hpp"

namespace polmd {

/// Brings the sites and the translations of the images up to date.
template <class Real>
struct PlaceSites {
  static constexpr const char* stage = "list build";
  int count;  ///< of the atoms or of the images, whichever are more
  int atom_count;
  SitePositions positions;
  const int* slots;
  const int* kinds;
  const Vec3i* cells;
  ImageRange range;
  const Real* unit;
  Site<Real>* sites;
  Site<Real>* images;

  POLMD_INLINE void operator()(int item) const {
    const Mat3d& vectors = positions.lattice->vectors;
    if (item < atom_count) {
      const Vec3d home = positions[item] - convert<double>(cells[item]) * vectors;
      sites[slots[item]] = {coordinates(home), kinds[item]};
    }
    if (item < range.count()) {
      images[item] = {coordinates(convert<double>(range.image(item)) * vectors), 0};
    }
  }

 private:
  POLMD_INLINE Vec3<Coordinate<Real>> coordinates(const Vec3d& r) const {
    if constexpr (std::is_same_v<Real, float>) {
      const Vec3d units = static_cast<double>(1 / *unit) * r;
      return convert<std::uint32_t>(
          Vec3<long long>{std::llrint(units.x), std::llrint(units.y), std::llrint(units.z)});
    } else {
      return r;
    }
  }
};

/// Places the sites in the slots that they have, on the way to checking whether those still hold.
template <class Real>
struct PlaceAndCheck : CheckList<Real> {
  using typename CheckList<Real>::Sum;
  PlaceSites<Real> place;

  POLMD_INLINE Sum operator()(int item) const {
    const Sum sum = item < place.atom_count ? CheckList<Real>::operator()(item) : Sum{};
    place(item);
    return sum;
  }
};

}  // namespace polmd
