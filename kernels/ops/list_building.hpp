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

  POLMD_INLINE int count() const { return (2 * range.x + 1) * (2 * range.y + 1) * (2 * range.z + 1); }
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
    if (wanted && place < rows.capacity) rows[row][place] = entry;
  }

  POLMD_INLINE void close(Status* status) const {
    rows.lengths[row] = lesser(length, rows.capacity);
    if (length <= rows.capacity) return;
    raise_to(rows.longest, length);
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
    const Span x = span(members, 0);
    const Span y = span(members, 1);
    const Span z = span(members, 2);
    Writers writers{{far, row}, {near, row}};
    for (Place i = x.first; i.before(x.end); i.advance(bins.counts.x)) {
      for (Place j = y.first; j.before(y.end); j.advance(bins.counts.y)) {
        // The bins of a column along z hold consecutive slots.
        const int* column = first_slots + bins.index({i.bin, j.bin, 0});
        for (int k = z.first.image; k <= z.end.image; ++k) {
          const Vec3i image{i.image, j.image, k};
          scan(members, column[k == z.first.image ? z.first.bin : 0],
               column[k == z.end.image ? z.end.bin : bins.counts.z], image,
               convert<float>(image) * vectors, writers, team);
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
    int present;          // a bit for each
  };
  struct Writers {
    RowWriter<FarEntry> far;
    RowWriter<NearEntry> near;
  };
  /// A bin of one image, along one axis.
  struct Place {
    int image, bin;

    POLMD_INLINE bool before(const Place& end) const { return image != end.image || bin != end.bin; }
    POLMD_INLINE void advance(int bin_count) {
      *this = bin + 1 < bin_count ? Place{image, bin + 1} : Place{image + 1, 0};
    }
  };
  struct Span {
    Place first, end;
  };

  POLMD_INLINE Members members_of(const Cluster& cluster) const {
    Members members;
    members.present = (1 << cluster.count) - 1;
    members.lowest = members.highest = sites[cluster.first_slot].atom;
    POLMD_UNROLL
    for (int member = 0; member < cluster_size; ++member) {
      members.sites[member] = sites[cluster.slot(member)];
      const int atom = members.sites[member].atom;
      const int begin = scaled.first[atom];
      const int end = scaled.first[atom + 1];
      members.lowest = lesser(members.lowest, begin < end ? lesser(atom, scaled.partners[begin]) : atom);
      members.highest = greater(members.highest, begin < end ? greater(atom, scaled.partners[end - 1]) : atom);
    }
    return members;
  }

  /// The bins along an axis that can hold a neighbour.
  POLMD_INLINE Span span(const Members& members, int axis) const {
    const Vec3d normal = bins.normal(*reference.lattice, axis);
    const double margin = (radius + *overhang) * norm(normal);
    double low = INFINITY;
    double high = -INFINITY;
    POLMD_UNROLL
    for (const ReferenceSite& site : members.sites) {
      const double fraction = dot(normal, convert<double>(site.position));
      low = lesser(low, fraction - margin);
      high = greater(high, fraction + margin);
    }
    const int range = images.range[axis];
    if (reference.lattice->periodic() && (low < -range || high > range + 1)) {
      status->raise(Fault::list_full);
    }
    const int along = bins.counts[axis];
    const auto place = [&](double fraction, int more) {
      const double bin = greater(0.0, lesser((fraction + range) * along, (2 * range + 1) * along - 1.0));
      const int index = static_cast<int>(bin) + more;
      return Place{index / along - range, index % along};
    };
    return {place(low, 0), place(high, 1)};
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
      NearEntry entry{format.pack(slot, image_index, mask), 0};
      const bool related = site.atom >= members.lowest && site.atom <= members.highest;
      if (team.any(related)) {
        if (related) entry = with_scalings(members, site.atom, image, entry);
        writers.near.append(entry.scalings != 0, entry, team);
      }
      writers.far.append(entry.pairs.mask() != 0 && entry.scalings == 0, entry.pairs, team);
    }
  }

  /// Also drops the pairs that do nothing, and an atom's pair with itself.
  POLMD_INLINE NearEntry with_scalings(const Members& members, int other, const Vec3i& image,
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
