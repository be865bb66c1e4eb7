#include "model/contacts.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <span>
#include <utility>

#include "model/graph.hpp"

namespace polmd {
namespace {

/// Atoms in small bins of space. The bins are hashed, so that empty space costs nothing.
class HashedBins {
 public:
  HashedBins(const Lattice& lattice, double reach, int atom_count)
      : lattice_(lattice),
        reach_(reach),
        latest_(std::bit_ceil(2U * atom_count), -1),
        earlier_(atom_count),
        bins_(atom_count) {
    for (int axis = 0; lattice.periodic() && axis < 3; ++axis) {
      counts_[axis] = std::max<std::int64_t>(1, std::llround(lattice.width(axis) / reach - 0.5));
    }
  }

  /// Adds an atom, after calling `visit(other)` once for each earlier one that may be within reach.
  template <class Visit>
  void add(int atom, const Vec3d& position, const Visit& visit) {
    const Bin own = bin_of(position);
    const auto span = [&](int axis) {
      return lattice_.periodic() ? std::min(counts_[axis], three) : three;
    };
    for (std::int64_t index = 0; index < span(0) * span(1) * span(2); ++index) {
      const Bin bin = wrapped({own.x - 1 + index / (span(1) * span(2)),
                               own.y - 1 + index / span(2) % span(1), own.z - 1 + index % span(2)});
      for (int other = latest(bin); other >= 0; other = earlier_[other]) {
        if (bins_[other] == bin) visit(other);
      }
    }
    bins_[atom] = own;
    earlier_[atom] = std::exchange(latest(own), atom);
  }

 private:
  using Bin = Vec3<std::int64_t>;
  static constexpr std::int64_t three = 3;

  Bin bin_of(const Vec3d& position) const {
    Bin bin{};
    for (int axis = 0; axis < 3; ++axis) {
      const double place = lattice_.periodic() ? dot(lattice_.reciprocal[axis], position) *
                                                     static_cast<double>(counts_[axis])
                                               : position[axis] / reach_;
      bin[axis] = std::llround(std::clamp(place, -1e15, 1e15));
    }
    return wrapped(bin);
  }

  Bin wrapped(Bin bin) const {
    for (int axis = 0; lattice_.periodic() && axis < 3; ++axis) {
      bin[axis] = (bin[axis] % counts_[axis] + counts_[axis]) % counts_[axis];
    }
    return bin;
  }

  /// Neighbours along z share a line of the cache.
  int& latest(const Bin& bin) {
    const auto [x, y, z] = convert<std::uint64_t>(bin);
    return latest_[(73856093 * x + 19349663 * y + z) & (latest_.size() - 1)];
  }

  Lattice lattice_;
  double reach_;
  Bin counts_{};
  std::vector<int> latest_, earlier_;  ///< a chain of atoms for each value of the hash
  std::vector<Bin> bins_;
};

void add_contact(CloseContacts& contacts, const Contact& contact) {
  constexpr std::size_t most_kept = 10;
  std::vector<Contact>& kept = contacts.closest;
  ++contacts.count;
  kept.insert(std::ranges::upper_bound(kept, contact.distance, {}, &Contact::distance), contact);
  if (kept.size() > most_kept) kept.pop_back();
}

}  // namespace

CloseContacts find_close_contacts(const Input& input, const Configuration& configuration) {
  const Topology& topology = input.topology;
  const std::span positions(configuration.positions);
  const Lattice lattice = configuration.cell.lattice();
  HashedBins bins(lattice, closest_without_hydrogen, topology.atom_count());
  Neighborhood bonded(topology.bonds, 2);
  CloseContacts contacts;
  for (int atom = 0; atom < topology.atom_count(); ++atom) {
    const int element = topology.atom(atom).element;
    if (element == 0) continue;
    bonded.move_to(atom);
    bins.add(atom, positions[atom], [&](int other) {
      if (bonded.steps_to(other) != Neighborhood::beyond) return;
      if (input.alchemy.coupling(atom, other) < 1) return;
      const double distance = norm(lattice.image(positions[atom] - positions[other]));
      const bool has_hydrogen = element == 1 || topology.atom(other).element == 1;
      if (distance < (has_hydrogen ? closest_to_hydrogen : closest_without_hydrogen)) {
        add_contact(contacts, {other, atom, distance});
      }
    });
  }
  return contacts;
}

}  // namespace polmd
