// SNAP's energy, gradient and virial, for a tile of atoms at a time.
#pragma once

#include "ops/gradient_shares.hpp"
#include "ops/pair_list.hpp"
#include "ops/scattered_gradient.hpp"
#include "ops/snap_couplings.hpp"
#include "ops/status.hpp"
#include "ops/tile.hpp"
#include "ops/totals.hpp"
#include "physics/snap.hpp"

namespace polmd {

/// Of a central element and that of a neighbour.
template <class Real>
struct SnapPair {
  Real cutoff_squared;  ///< Å²
  Real inverse_range;   ///< 1/(cutoff − rmin0)
  Real weight;
};

template <class Real, class Tile>
class SnapWork;

/// An atom's energy is β₀ + β·B + ½ B·αB, with B the bispectrum of the density of its neighbours.
template <class RealType>
struct SnapAtoms {
  using Real = RealType;
  template <class Tile>
  using Work = SnapWork<Real, Tile>;
  static constexpr const char* stage = "SNAP";
  static constexpr bool works_in_tiles = true;

  int count;
  PairList<Real> list;  ///< in which each atom is a cluster, and no pair is scaled
  int top;              ///< twojmax
  int component_count, element_count;
  SphereMapping<Real> mapping;
  const SnapPair<Real>* pairs;
  const Real* linear;     ///< β of each element, kcal/mol
  const Real* quadratic;  ///< α of each element; null for a linear model
  Couplings<Real> to_adjoint, to_bispectrum;
  const int* atom_of_slot;
  ScatteredGradient* gradients;  ///< of each slot
  Totals* slot_totals;           ///< without β₀
  Status* status;
};

template <class Real, class Tile>
class SnapWork {
 public:
  POLMD_INLINE SnapWork(const SnapAtoms<Real>& kernel, Arena& fast, Arena& slow)
      : kernel_(kernel),
        matrices_(fast, wigner_row(kernel.top + 1)),
        slopes_(fast, kernel.component_count),
        centres_(fast.take<Centres>(1)),
        half_adjoint_(slow, wigner_row(kernel.top + 1)),
        bispectrum_(slow, kernel.component_count),
        worker_sums_(slow, Tile::workers),
        neighbors_(slow.take<Neighbors>(kernel.list.far.capacity)) {}

  POLMD_INLINE void run(int first_slot) const {
    Sums sums{};
    divide<Tile>(width, [&](int item) { compact(first_slot + item, item); });
    Tile::synchronize();
    int places = 0;
    for (const Real count : centres_->counts) places = greater(places, static_cast<int>(count));
    expand(places);
    sums.energy = find_slopes();
    sums.energy += find_adjoint();
    divide<Tile>(places, [&](int place) { push(place, sums); });
    store(first_slot, sums);
  }

 private:
  using T = typename Tile::T;
  static constexpr int width = Tile::width;

  /// Whole numbers, as `Real`s so that they load as a `T`.
  struct Centres {
    Real elements[width], counts[width];
  };
  /// The neighbour that each atom has at one place of its compact list.
  struct Neighbors {
    Real x[width], y[width], z[width], inverse_ranges[width], weights[width];
    int slots[width];
  };
  struct Sums {
    T energy;
    Vec3<T> gradient;  // on the atom itself
    Symmetric<T> virial;
  };

  /// Keeps those of an atom's listed neighbours that are inside their cutoff.
  POLMD_INLINE void compact(int slot, int item) const {
    const PairList<Real>& list = kernel_.list;
    const typename Tile::Team team{};
    const Site<Real> own = list.sites[lesser(slot, kernel_.count - 1)];
    const typename PairList<Real>::Anchor anchor{own.position, *list.unit};
    const int length = slot < kernel_.count ? list.far.lengths[slot] : 0;
    int count = 0;
    for (int base = 0; base < length; base += Tile::Team::size) {
      const FarEntry entry = list.far[slot][lesser(base + team.lane, length - 1)];
      const Site<Real> other = list.neighbor(entry);
      const Vec3<Real> r = anchor.offset_to(other.position);
      const SnapPair<Real> pair = kernel_.pairs[own.kind * kernel_.element_count + other.kind];
      const bool inside = base + team.lane < length && dot(r, r) < pair.cutoff_squared;
      Neighbors& next = neighbors_[team.append(inside, count)];
      if (!inside) continue;
      next.x[item] = r.x;
      next.y[item] = r.y;
      next.z[item] = r.z;
      next.inverse_ranges[item] = pair.inverse_range;
      next.weights[item] = pair.weight;
      next.slots[item] = static_cast<int>(list.format.slot(entry.word));
    }
    if (team.lane != 0) return;
    centres_->elements[item] = static_cast<Real>(own.kind);
    centres_->counts[item] = static_cast<Real>(count);
  }

  /// Atoms whose lists have ended get the stand-in.
  POLMD_INLINE T listed(int place, const Real* numbers, Real stand_in) const {
    return select(T(static_cast<Real>(place)) < Tile::load(centres_->counts), Tile::load(numbers),
                  T(stand_in));
  }

  POLMD_INLINE Vec3<T> offset_at(int place) const {
    const Neighbors& at = neighbors_[place];
    return {listed(place, at.x, 1), listed(place, at.y, 0), listed(place, at.z, 0)};
  }

  POLMD_INLINE SnapNeighbor<T> neighbor_at(int place) const {
    const Neighbors& at = neighbors_[place];
    return {offset_at(place), listed(place, at.inverse_ranges, 0), listed(place, at.weights, 0),
            kernel_.mapping};
  }

  /// Sets each entry in the first half of every matrix to value(its index, whether it is on the
  /// diagonal, how many entries it stands for). The rest follows from
  /// M[n − p, n − q] = (−1)^(p + q) M[p, q]*.
  template <class Value>
  POLMD_INLINE void fill_matrices(const Value& value) const {
    for (int n = 0; n <= kernel_.top; ++n) {
      const int last = n * (n + 2);
      divide<Tile>(last / 2 + 1, [&](int index) {
        const int p = index / (n + 1);
        const int q = index % (n + 1);
        const Complex<T> entry = value(wigner_row(n) + index, p == q, 2 * index == last ? 1 : 2);
        matrices_[wigner_row(n) + last - index] = T((p + q) % 2 == 0 ? 1 : -1) * entry.conjugate();
        matrices_[wigner_row(n) + index] = entry;
      });
    }
    Tile::synchronize();
  }

  /// Makes the matrices the density: the identity, for the atom itself, plus its neighbours.
  POLMD_INLINE void expand(int places) const {
    fill_matrices([](int /*index*/, bool diagonal, int /*copies*/) {
      return Complex<T>::of(T(diagonal ? 1 : 0));
    });
    divide<Tile>(kernel_.top / 2 + 1, [&](int p) {
      for (int place = 0; place < places; ++place) {
        neighbor_at(place).add_row(p, kernel_.top, matrices_);
      }
    });
    Tile::synchronize();
    fill_matrices([&](int index, bool /*diagonal*/, int /*copies*/) { return matrices_[index]; });
  }

  /// Sets the slopes γ = β + αB, and returns this worker's part of −½ B·αB.
  POLMD_INLINE T find_slopes() const {
    const int count = kernel_.component_count;
    divide<Tile>(kernel_.to_bispectrum.task_count, [&](int task) {
      kernel_.to_bispectrum.template contract<T>(
          task, matrices_, matrices_,
          [](const Complex<T>& u, const Complex<T>& z) { return dot(u, z); }, bispectrum_);
    });
    Tile::synchronize();
    T energy(0);
    divide<Tile>(count, [&](int component) {
      for (int element = 0; element < kernel_.element_count; ++element) {
        const auto chosen = Tile::load(centres_->elements) == T(static_cast<Real>(element));
        const int row = element * count + component;
        T excess(0);
        if (kernel_.quadratic != nullptr) {
          for (int other = 0; other < count; ++other) {
            excess += T(kernel_.quadratic[row * count + other]) * bispectrum_[other];
          }
          energy -= select(chosen, T(0.5) * excess * bispectrum_[component], T(0));
        }
        slopes_[component] = select(chosen, T(kernel_.linear[row]) + excess, slopes_[component]);
      }
    });
    Tile::synchronize();
    return energy;
  }

  /// Replaces the density u by the adjoint Y = ∂E/∂u. Returns this worker's part of γ·B, which is
  /// Y·u/3 since B is cubic in u.
  POLMD_INLINE T find_adjoint() const {
    divide<Tile>(kernel_.to_adjoint.task_count, [&](int task) {
      kernel_.to_adjoint.template contract<T>(
          task, matrices_, slopes_, [](const T& slope, const Complex<T>& z) { return slope * z; },
          half_adjoint_);
    });
    Tile::synchronize();
    T product(0);
    fill_matrices([&](int index, bool /*diagonal*/, int copies) {
      product += T(static_cast<Real>(copies)) * dot(half_adjoint_[index], matrices_[index]);
      return half_adjoint_[index];
    });
    return product * T(Real(1) / 3);
  }

  /// The forces between each atom and its neighbour at one place.
  POLMD_INLINE void push(int place, Sums& sums) const {
    const Vec3<T> by_offset = neighbor_at(place).gradient(kernel_.top, matrices_);
    sums.gradient -= by_offset;
    sums.virial += symmetric_product(offset_at(place), by_offset);
    for (int item = Tile::first_item(); item < Tile::end_item(); ++item) {
      if (static_cast<Real>(place) < centres_->counts[item]) {
        scatter(neighbors_[place].slots[item], by_offset, item);
      }
    }
  }

  POLMD_INLINE void scatter(int slot, const Vec3<T>& part, int item) const {
    const Vec3<Real> own{Tile::pick(part.x, item), Tile::pick(part.y, item),
                         Tile::pick(part.z, item)};
    if (kernel_.gradients[slot].add(own)) return;
    kernel_.status->raise(Fault::not_finite, kernel_.atom_of_slot[slot]);
  }

  POLMD_INLINE void store(int first_slot, Sums sums) const {
    worker_sums_[Tile::worker()] = sums;
    Tile::synchronize();
    if (Tile::worker() != 0) return;
    for (int worker = 1; worker < Tile::workers; ++worker) {
      sums.energy += worker_sums_[worker].energy;
      sums.gradient += worker_sums_[worker].gradient;
      sums.virial += worker_sums_[worker].virial;
    }
    const int end = lesser(Tile::end_item(), kernel_.count - first_slot);
    for (int item = Tile::first_item(); item < end; ++item) {
      const auto own = [item](const T& value) -> double { return Tile::pick(value, item); };
      const Symmetric<T>& w = sums.virial;
      scatter(first_slot + item, sums.gradient, item);
      kernel_.slot_totals[first_slot + item] = {
          own(sums.energy), {own(w.xx), own(w.yy), own(w.zz), own(w.xy), own(w.xz), own(w.yz)}, 1};
    }
  }

  const SnapAtoms<Real>& kernel_;
  TileArray<Complex<T>, Tile> matrices_;
  TileArray<T, Tile> slopes_;
  Centres* centres_;
  TileArray<Complex<T>, Tile> half_adjoint_;
  TileArray<T, Tile> bispectrum_;
  TileArray<Sums, Tile> worker_sums_;
  Neighbors* neighbors_;
};

/// Hands what `SnapAtoms` left in the slots to the atoms.
struct CollectSnap {
  static constexpr const char* stage = "SNAP";
  int count;
  const int* slots;
  const double* constants;  ///< β₀ of each atom, kcal/mol
  ScatteredGradient* gradients;
  const Totals* slot_totals;
  const int* places;  ///< of each atom's share
  GradientShares gradient;
  double* atom_energies;
  Totals* totals;

  POLMD_INLINE Totals operator()(int atom) const {
    gradient.at(atom, places[atom]) = gradients[slots[atom]].take();
    Totals own = slot_totals[slots[atom]];
    own.energy += constants[atom];
    atom_energies[atom] = own.energy;
    return own;
  }

  POLMD_INLINE void finish(const Totals& sum) const { *totals = sum; }
};

}  // namespace polmd
