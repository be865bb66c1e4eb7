// Builds the rows of a neighbour list from its sorted reference.
#pragma once

#include <cmath>
#include <cstdint>

#include "ops/list_sorting.hpp"
#include "ops/team.hpp"

namespace polmd {

/// Numbers the periodic images up to `range` cells away along each axis.
struct ImageRange {
  Vec3i range;

  POLMD_INLINE int count() const {
    return (2 * range.x + 1) * (2 * range.y + 1) * (2 * range.z + 1);
  }
  POLMD_INLINE int index(const Vec3i& image) const {
    const Vec3i place = image + range;
    return (place.x * (2 * range.y + 1) + place.y) * (2 * range.z + 1) + place.z;
  }
  POLMD_INLINE Vec3i image(int index) const {
    const int line = index / (2 * range.z + 1);
    return Vec3i{line / (2 * range.y + 1), line % (2 * range.y + 1), index % (2 * range.z + 1)} -
           range;
  }
  POLMD_INLINE bool holds(const Vec3i& image) const {
    return std::abs(image.x) <= range.x && std::abs(image.y) <= range.y &&
           std::abs(image.z) <= range.z;
  }
};

/// The pairs with scale factors of their own, in input order.
struct ScaledPartners {
  const int* first;
  const int* partners;
  const std::uint8_t* kinds;
};

/// Ends a row, or reports that it did not fit.
POLMD_INLINE void close_row(const Rows& rows, int row, int length, Status* status) {
  rows.lengths[row] = lesser(length, rows.capacity);
  if (length <= rows.capacity) return;
  raise_to(rows.longest, length);
  status->raise(Fault::list_full);
}

/// What both kinds of row are built from.
struct SortedReference {
  ListReference reference;
  const ReferenceSite* sites;
  const Vec3i* cells;
  ScaledPartners scaled;
  ImageRange images;
  EntryFormat format;
  float radius;  ///< Å
  bool bonds_wrap;

  /// Of all the images of a partner, only the one in the atom's own molecule is scaled.
  POLMD_INLINE Vec3i bonded_image(int atom, int partner) const {
    const Vec3i image = cells[partner] - cells[atom];
    if (!bonds_wrap) return image;
    const Vec3d r = reference.positions[partner] - reference.positions[atom];
    return image - convert<int>(reference.lattice->nearest_cell(r));
  }

  POLMD_INLINE Vec3<float> translation(const Vec3i& image) const {
    return convert<float>(convert<double>(image) * reference.lattice->vectors);
  }
};

/// Lists for each cluster the unscaled neighbours within the radius of any of its atoms.
struct BuildFarRows {
  static constexpr const char* stage = "list build";
  static constexpr int team_size = 32;
  int count;
  SortedReference sorted;
  Bins bins;
  const int* first_slots;
  const Cluster* clusters;
  Rows rows;
  Status* status;

  template <class Team>
  POLMD_INLINE void operator()(int row, const Team& team) const {
    const Cluster cluster = clusters[row];
    int length = 0;
    if (cluster.count > 0) {
      const Members members = members_of(cluster);
      const Span x = span(members, 0);
      const Span y = span(members, 1);
      const Span z = span(members, 2);
      for (int i = x.first; i <= x.last; ++i) {
        for (int j = y.first; j <= y.last; ++j) {
          // The bins of one image along z hold consecutive slots.
          for (int k = z.first; k <= z.last;) {
            const Vec3i image{floor_divide(i, bins.counts.x), floor_divide(j, bins.counts.y),
                              floor_divide(k, bins.counts.z)};
            const int run = lesser(z.last + 1, (image.z + 1) * bins.counts.z) - k;
            const int bin = bins.index({i - image.x * bins.counts.x, j - image.y * bins.counts.y,
                                        k - image.z * bins.counts.z});
            scan(members, first_slots[bin], first_slots[bin + run], image, rows[row], length, team);
            k += run;
          }
        }
      }
    }
    if (team.lane == 0) close_row(rows, row, length, status);
  }

 private:
  struct Members {
    ReferenceSite sites[cluster_size];
    int lowest[cluster_size], highest[cluster_size];  // of the atom and its scaled partners
    int present;                                      // a bit for each
  };
  struct Span {
    int first, last;
  };

  POLMD_INLINE static int floor_divide(int a, int b) { return a < 0 ? (a + 1) / b - 1 : a / b; }

  POLMD_INLINE Members members_of(const Cluster& cluster) const {
    Members members;
    members.present = (1 << cluster.count) - 1;
    POLMD_UNROLL
    for (int member = 0; member < cluster_size; ++member) {
      members.sites[member] = sorted.sites[PairList<float>::slot_of(cluster, member)];
      const int atom = members.sites[member].atom;
      const int begin = sorted.scaled.first[atom];
      const int end = sorted.scaled.first[atom + 1];
      members.lowest[member] = begin < end ? lesser(atom, sorted.scaled.partners[begin]) : atom;
      members.highest[member] = begin < end ? greater(atom, sorted.scaled.partners[end - 1]) : atom;
    }
    return members;
  }

  /// The bins along an axis that can hold a neighbour, counted on through the images.
  POLMD_INLINE Span span(const Members& members, int axis) const {
    const Lattice& lattice = *sorted.reference.lattice;
    const Vec3d normal = bins.normal(lattice, axis);
    double low = INFINITY;
    double high = -INFINITY;
    POLMD_UNROLL
    for (const ReferenceSite& site : members.sites) {
      const double fraction = dot(normal, convert<double>(site.position));
      low = lesser(low, fraction);
      high = greater(high, fraction);
    }
    const double margin = sorted.radius * norm(normal);
    const int range = sorted.images.range[axis];
    if (lattice.periodic() && margin > range) status->raise(Fault::list_full);
    const double along = bins.counts[axis];
    const auto bin = [&](double fraction) {
      return static_cast<int>(
          greater(-range * along, lesser(std::floor(fraction * along), (range + 1) * along - 1)));
    };
    return {bin(low - margin), bin(high + margin)};
  }

  template <class Team>
  POLMD_INLINE void scan(const Members& members, int begin, int end, const Vec3i& image,
                         std::uint32_t* entries, int& length, const Team& team) const {
    const Vec3<float> translation = sorted.translation(image);
    const int image_index = sorted.images.index(image);
    for (int base = begin; base < end; base += Team::size) {
      const int slot = base + team.lane;
      const int mask = slot < end ? pairs(members, sorted.sites[slot], image, translation) : 0;
      const int place = team.append(mask != 0, length);
      if (mask != 0 && place < rows.capacity) {
        entries[place] = sorted.format.pack(slot, image_index, mask);
      }
    }
  }

  /// A bit for each member that forms an unscaled pair with this image of a site.
  POLMD_INLINE int pairs(const Members& members, const ReferenceSite& site, const Vec3i& image,
                         const Vec3<float>& translation) const {
    const Vec3<float> position = site.position + translation;
    int mask = 0;
    POLMD_UNROLL
    for (int member = 0; member < cluster_size; ++member) {
      const Vec3<float> r = position - members.sites[member].position;
      mask |= dot(r, r) <= sorted.radius * sorted.radius ? 1 << member : 0;
    }
    mask &= members.present;
    if (mask == 0) return 0;
    POLMD_UNROLL
    for (int member = 0; member < cluster_size; ++member) {
      if (site.atom >= members.lowest[member] && site.atom <= members.highest[member] &&
          is_scaled(members.sites[member].atom, site.atom, image)) {
        mask &= ~(1 << member);
      }
    }
    return mask;
  }

  /// Also true for an atom with itself.
  POLMD_INLINE bool is_scaled(int atom, int other, const Vec3i& image) const {
    const int* partners = sorted.scaled.partners + sorted.scaled.first[atom];
    const int size = sorted.scaled.first[atom + 1] - sorted.scaled.first[atom];
    const int place = count_below(partners, size, other);
    return (other == atom || (place < size && partners[place] == other)) &&
           sorted.bonded_image(atom, other) == image;
  }
};

/// Lists for each slot its scaled partners within the radius, and ends the build.
struct BuildScaledRows {
  static constexpr const char* stage = "list build";
  int count;
  SortedReference sorted;
  const int* slots;
  std::uint32_t ignored_kinds;  ///< a bit for each kind of scaling under which a pair does nothing
  Rows rows;
  ListFlags* flags;

  POLMD_INLINE void operator()(int slot) const {
    const ReferenceSite own = sorted.sites[slot];
    int length = 0;
    for (int pair = sorted.scaled.first[own.atom]; pair < sorted.scaled.first[own.atom + 1];
         ++pair) {
      const int kind = sorted.scaled.kinds[pair];
      if ((ignored_kinds >> kind & 1) != 0) continue;
      const int partner = sorted.scaled.partners[pair];
      const Vec3i image = sorted.bonded_image(own.atom, partner);
      const Vec3<float> r =
          sorted.sites[slots[partner]].position + sorted.translation(image) - own.position;
      if (sorted.images.holds(image) && dot(r, r) <= sorted.radius * sorted.radius) {
        rows[slot][length++] = sorted.format.pack(slots[partner], sorted.images.index(image), kind);
      }
    }
    rows.lengths[slot] = length;
    if (slot == 0) *flags = {};
  }
};

}  // namespace polmd
