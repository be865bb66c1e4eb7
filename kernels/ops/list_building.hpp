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
};

/// The pairs with scale factors of their own, in input order.
struct ScaledPartners {
  const int* first;
  const int* partners;
  const std::uint8_t* kinds;
  std::uint32_t ignored_kinds;  ///< a bit for each under which a pair does nothing
};

/// A row that a team is filling. It counts on past its capacity, so that the host learns its need.
template <class Entry>
struct RowWriter {
  Rows<Entry> rows;
  int row;
  int length = 0;

  template <class Team>
  POLMD_INLINE void append(bool wanted, const Entry& entry, const Team& team) {
    const int place = team.append(wanted, length);
    // A lone lane writes even what it does not want, which the next entry replaces: no branch.
    if ((wanted || Team::size == 1) && place < rows.capacity) rows[row][place] = entry;
  }

  POLMD_INLINE void close(Status* status) const {
    rows.lengths[row] = lesser(length, rows.capacity);
    if (length <= rows.capacity) return;
    raise_to(*rows.longest, length);
    status->raise(Fault::list_full);
  }
};

/// Lists for each cluster the neighbours within the radius of any of its atoms. Those with a scaled
/// pair go to the near row.
struct BuildRows {
  static constexpr const char* stage = "list build";
  static constexpr int team_size = 32;
  int count;
  ListReference reference;
  const ReferenceSite* sites;
  const Vec3i* cells;
  ScaledPartners scaled;
  /// Null, or a flag for each atom. A pair of flagged atoms is left out.
  const std::uint8_t* fixed;
  ImageRange images;
  EntryFormat format;
  float radius;  ///< Å
  bool bonds_wrap;
  Bins bins;
  const int* first_slots;  ///< of the bins
  const float* overhang;
  const Cluster* clusters;
  Rows<FarEntry> far;
  Rows<NearEntry> near;
  Status* status;

  template <class Team>
  POLMD_INLINE void operator()(int row, const Team& team) const {
    const Members members = members_of(clusters[row]);
    const Mat3<float> vectors = convert<float>(reference.lattice->vectors);
    const float reach = radius + *overhang;
    const Axis x = axis_of(members, 0, reach);
    const Axis y = axis_of(members, 1, reach);
    const Axis z = axis_of(members, 2, reach);
    // The squared distances along three unit normals add up to at most this, for any neighbour.
    const float bound = reach * reach *
                        (1 + std::abs(dot(x.normal, y.normal)) + std::abs(dot(x.normal, z.normal)) +
                         std::abs(dot(y.normal, z.normal)));
    Writers writers{{far, row}, {near, row}};
    for (int i = x.first(reach), last_i = x.last(reach); i <= last_i; ++i) {
      for (int j = y.first(reach), last_j = y.last(reach); j <= last_j; ++j) {
        const float left = bound - power<2>(x.gap(i)) - power<2>(y.gap(j));
        if (left < 0) continue;
        const float height = lesser(std::sqrt(left), reach);
        // The bins of one image of a column hold consecutive slots.
        for (int k = z.first(height), end_k = z.last(height) + 1; k < end_k;) {
          const Vec3i image{x.image(i), y.image(j), z.image(k)};
          const int* slots = first_slots + bins.index({i - image.x * x.count, j - image.y * y.count,
                                                       k - image.z * z.count});
          const int run = lesser(end_k, (image.z + 1) * z.count) - k;
          scan(members, slots[0], slots[run], image, convert<float>(image) * vectors, writers,
               team);
          k += run;
        }
      }
    }
    if (team.lane != 0) return;
    writers.far.close(status);
    writers.near.close(status);
  }

 private:
  struct Members {
    ReferenceSite sites[cluster_size];
    int lowest, highest;  // of these atoms and their scaled partners
    int present, fixed;   // a bit for each
  };
  struct Writers {
    RowWriter<FarEntry> far;
    RowWriter<NearEntry> near;
  };
  /// The bins along one axis, numbered on through the images.
  struct Axis {
    Vec3<float> normal;
    float low, high;   ///< of the cluster, in bins
    float per_length;  ///< bins in 1 Å
    int count, range;
    float inverse_count;

    POLMD_INLINE int first(float distance) const { return bin(low - distance * per_length); }
    POLMD_INLINE int last(float distance) const { return bin(high + distance * per_length); }
    POLMD_INLINE int image(int bin) const {
      return static_cast<int>(std::floor((static_cast<float>(bin) + 0.5F) * inverse_count));
    }

    /// From the cluster to a bin, Å. Without a cell, the outermost bins have no far side.
    POLMD_INLINE float gap(int bin) const {
      const float above = bin == -range * count ? 0 : static_cast<float>(bin) - high;
      const float below = bin + 1 == (range + 1) * count ? 0 : low - static_cast<float>(bin + 1);
      return greater(greater(above, below), 0.0F) / per_length;
    }

    POLMD_INLINE int bin(float place) const {
      const auto lowest = static_cast<float>(-range * count);
      const auto highest = static_cast<float>((range + 1) * count - 1);
      return static_cast<int>(greater(lowest, lesser(std::floor(place), highest)));
    }
  };

  POLMD_INLINE Members members_of(const Cluster& cluster) const {
    Members members;
    members.present = (1 << cluster.count) - 1;
    members.fixed = 0;
    members.lowest = members.highest = sites[cluster.first_slot].atom;
    POLMD_UNROLL
    for (int member = 0; member < cluster_size; ++member) {
      members.sites[member] = sites[cluster.slot(member)];
      const int atom = members.sites[member].atom;
      if (fixed != nullptr) members.fixed |= fixed[atom] << member;
      const int begin = scaled.first[atom];
      const int end = scaled.first[atom + 1];
      members.lowest =
          lesser(members.lowest, begin < end ? lesser(atom, scaled.partners[begin]) : atom);
      members.highest =
          greater(members.highest, begin < end ? greater(atom, scaled.partners[end - 1]) : atom);
    }
    return members;
  }

  POLMD_INLINE Axis axis_of(const Members& members, int index, float reach) const {
    const int along = bins.counts[index];
    const Vec3<float> to_bins = convert<float>(along * bins.normal(*reference.lattice, index));
    Axis axis{to_bins / norm(to_bins),
              INFINITY,
              -INFINITY,
              norm(to_bins),
              along,
              images.range[index],
              1 / static_cast<float>(along)};
    POLMD_UNROLL
    for (const ReferenceSite& site : members.sites) {
      axis.low = lesser(axis.low, dot(to_bins, site.position));
      axis.high = greater(axis.high, dot(to_bins, site.position));
    }
    const float beyond =
        reach * axis.per_length + greater(-axis.low, axis.high - static_cast<float>(along));
    if (reference.lattice->periodic() && beyond > static_cast<float>(axis.range * along)) {
      status->raise(Fault::list_full);
    }
    return axis;
  }

  template <class Team>
  POLMD_INLINE void scan(const Members& members, int begin, int end, const Vec3i& image,
                         const Vec3<float>& translation, Writers& writers, const Team& team) const {
    const int image_index = images.index(image);
    Vec3<float> centres[cluster_size];
    POLMD_UNROLL
    for (int member = 0; member < cluster_size; ++member) {
      centres[member] = members.sites[member].position - translation;
    }
    for (int base = begin; base < end; base += Team::size) {
      const int slot = base + team.lane;
      const ReferenceSite site = sites[lesser(slot, end - 1)];
      int mask = 0;
      POLMD_UNROLL
      for (int member = 0; member < cluster_size; ++member) {
        const Vec3<float> r = site.position - centres[member];
        mask |= dot(r, r) <= radius * radius ? 1 << member : 0;
      }
      mask &= slot < end ? members.present : 0;
      if (members.fixed != 0 && fixed[site.atom] != 0) mask &= ~members.fixed;
      NearEntry entry{format.pack(slot, image_index, mask), 0};
      const bool related = site.atom >= members.lowest && site.atom <= members.highest;
      if (team.any(related)) {
        if (related) entry = apply_scalings(members, site.atom, image, entry);
        writers.near.append(entry.scalings != 0, entry, team);
      }
      writers.far.append(entry.pairs.mask() != 0 && entry.scalings == 0, entry.pairs, team);
    }
  }

  /// Also drops the pairs that do nothing, and an atom's pair with itself.
  POLMD_INLINE NearEntry apply_scalings(const Members& members, int other, const Vec3i& image,
                                        NearEntry entry) const {
    POLMD_UNROLL
    for (int member = 0; member < cluster_size; ++member) {
      const int atom = members.sites[member].atom;
      if (!entry.pairs.lists(member) || !(bonded_image(atom, other) == image)) continue;
      const int kind = scaling(atom, other);
      if (atom == other || (scaled.ignored_kinds >> kind & 1) != 0) {
        entry.pairs.word &= ~(1U << member);
      } else {
        entry.scalings |= kind << 8 * member;
      }
    }
    return entry;
  }

  /// Of all the images of a partner, only the one in the atom's own molecule is scaled.
  POLMD_INLINE Vec3i bonded_image(int atom, int partner) const {
    const Vec3i image = cells[partner] - cells[atom];
    if (!bonds_wrap) return image;
    const Vec3d r = reference.positions[partner] - reference.positions[atom];
    return image - convert<int>(reference.lattice->nearest_cell(r));
  }

  POLMD_INLINE int scaling(int atom, int other) const {
    const int begin = scaled.first[atom];
    const int end = scaled.first[atom + 1];
    const int place = begin + count_below(scaled.partners + begin, end - begin, other);
    return place < end && scaled.partners[place] == other ? scaled.kinds[place] : 0;
  }
};

}  // namespace polmd
