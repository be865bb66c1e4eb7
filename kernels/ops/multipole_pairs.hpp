// The real-space part of electrostatics: how pairs are screened, and the forces between them.
#pragma once

#include <numbers>

#include "ops/multipole_sites.hpp"
#include "physics/multipole_interaction.hpp"

namespace polmd {

template <class T>
struct PairScales {
  T multipole;   ///< m
  T mean;        ///< (d + p)/2
  T difference;  ///< (d − p)/2
  T mutual;      ///< u
};

/// The ladders of a near pair. Under Ewald a ladder B with scale s becomes W − C + sB.
template <class T>
struct NearLadders {
  Ladder<T> permanent;    ///< between permanent multipoles
  Ladder<T> mean;         ///< from a permanent multipole to the mean dipole
  Ladder<T> difference;   ///< from a permanent multipole to the half difference
  Ladder<T> mutual;       ///< between induced dipoles
  Ladder<T> bare_mutual;  ///< the same without Ewald's screening
  PairScales<T> scales;
};

template <class Real>
struct Screening {
  Real beta;            ///< 0 without Ewald
  Real mesh_beta;       ///< 0 without a mesh
  const Real* damping;  ///< Thole's, for each pair of kinds
  int kind_count;
  const Padded<PairScales<Real>>* scales;
  int scale_count;

  template <class T, class Lanes>
  POLMD_INLINE Ladder<T> far(const Pair<T, Lanes>& pair) const {
    return ewald_ladder(pair.distance, pair.inverse_distance, beta);
  }

  template <class T, class Lanes>
  POLMD_INLINE NearLadders<T> near(const Pair<T, Lanes>& pair) const {
    const auto scale = look_up<PairScales<T>>(scales, scale_count, pair.scaling);
    const Ladder<T> coulomb = coulomb_ladder(pair.inverse_distance);
    const Ladder<T> thole =
        thole_ladder(pair.distance, coulomb,
                     look_up<T>(damping + pair.own_kind * kind_count, kind_count, pair.kind));
    const Ladder<T> excluded = far(pair).plus(T(-1), coulomb);
    return {.permanent = excluded.plus(scale.multipole, coulomb),
            .mean = excluded.plus(scale.mean, thole),
            .difference = thole.times(scale.difference),
            .mutual = excluded.plus(scale.mutual, thole),
            .bare_mutual = thole.times(scale.mutual),
            .scales = scale};
  }

  /// The mesh includes a site's own Gaussian, whose field the self term takes back: 4β³/3√π times
  /// the site's dipole.
  POLMD_INLINE Real self_field() const {
    return Real(4) / 3 * std::numbers::inv_sqrtpi_v<Real> * power<3>(mesh_beta);
  }
};

/// Forces and torques of the functional that is stationary in both sets of dipoles,
/// U(P, P) + U(P, pμᵈ + dμᵖ)/2 + (the same with i and k swapped) + (U(μᵈ, μᵖ) + U(μᵖ, μᵈ))/2.
template <class RealType, int sets, bool measures>
struct MultipoleForces {
  using Real = RealType;
  static constexpr const char* stage = "multipole forces";
  static constexpr bool visits_far = true;
  static constexpr bool heavy = true;

  template <class T>
  using Atom = SiteSource<T, sets>;
  template <class T>
  struct Sums : PairTotals<T, measures> {
    Vec3<T> gradient, by_dipole;
    Symmetric<T> by_quadrupole;
  };

  PairList<Real> list;
  const Padded<Atom<Real>>* atoms;
  Screening<Real> screening;
  LoadOutput<Real> output;
  double coulomb;
  bool counts_polarization;  ///< pairs with p ≠ 0, else those with m ≠ 0
  Totals* totals;

  template <class T, class Lanes>
  POLMD_INLINE void far(const Atom<T>& i, const Atom<T>& k, const Pair<T, Lanes>& pair,
                        Sums<T>& sums) const {
    const Ladder<T> ladder = screening.far(pair);
    Interaction<T> sum = interact(i.total(), k.total(), pair.r, ladder, begin(sums));
    if constexpr (sets == 2) add_force(own_difference(i), dipole(k, 1), pair.r, ladder, sum);
    end(sum, pair.r, pair.count(T(1)), sums);
  }

  template <class T, class Lanes>
  POLMD_INLINE void near(const Atom<T>& i, const Atom<T>& k, const Pair<T, Lanes>& pair,
                         Sums<T>& sums) const {
    const NearLadders<T> ladders = screening.near(pair);
    const Vec3<T>& r = pair.r;
    Interaction<T> sum = interact(i.permanent, k.permanent, r, ladders.permanent, begin(sums));
    sum = interact(i.permanent, dipole(k, 0), r, ladders.mean, sum);
    add_force(dipole(i, 0), k.permanent, r, ladders.mean, sum);
    add_force(dipole(i, 0), dipole(k, 0), r, ladders.mutual, sum);
    if constexpr (sets == 2) {
      sum = interact(i.permanent, PointDipole<T>{-k.induced[1]}, r, ladders.difference, sum);
      add_force(own_difference(i), k.permanent, r, ladders.difference, sum);
      add_force(own_difference(i), dipole(k, 1), r, ladders.mutual, sum);
    }
    const PairScales<T>& scales = ladders.scales;
    end(sum, r,
        pair.count(counts_polarization ? scales.mean - scales.difference : scales.multipole), sums);
  }

  POLMD_INLINE auto store(int slot, const Sums<Real>& sums) const {
    const Atom<Real> own = atoms[slot];
    const Vec3<Real> by_dipole = sums.by_dipole - screening.self_field() * own.total().dipole;
    output.add(slot, sums.gradient, torque_on(own.permanent, by_dipole, sums.by_quadrupole));
    if constexpr (measures) {
      Totals sum = sums.halved(coulomb * output.weight);
      sum.energy += coulomb * output.weight * self_energy(own);
      return sum;
    }
  }

  POLMD_INLINE void finish(const Totals& sum) const { *totals = sum; }

 private:
  template <class T>
  POLMD_INLINE static PointDipole<T> dipole(const Atom<T>& atom, int set) {
    return {atom.induced[set]};
  }

  /// With the sign that μᵈᵢμᵖₖ + μᵖᵢμᵈₖ = 2 (meanᵢ meanₖ − differenceᵢ differenceₖ) gives it.
  template <class T>
  POLMD_INLINE static PointDipole<T> own_difference(const Atom<T>& atom) {
    return {-atom.induced[1]};
  }

  /// An induced dipole turns freely, so its torque does not count.
  template <class T, class Other>
  POLMD_INLINE static void add_force(const PointDipole<T>& own, const Other& other,
                                     const Vec3<T>& r, const Ladder<T>& ladder,
                                     Interaction<T>& sum) {
    const Interaction<T> more = interact(own, other, r, ladder, sum);
    sum.energy = more.energy;
    sum.gradient = more.gradient;
  }

  /// The virial needs each pair's own gradient.
  template <class T>
  POLMD_INLINE static Interaction<T> begin(const Sums<T>& sums) {
    return {T(0), {T(0), T(0), T(0)}, sums.by_dipole, sums.by_quadrupole};
  }

  template <class T>
  POLMD_INLINE static void end(const Interaction<T>& pair, const Vec3<T>& r, const T& count,
                               Sums<T>& sums) {
    sums.gradient -= pair.gradient;
    sums.by_dipole = pair.by_dipole;
    sums.by_quadrupole = pair.by_quadrupole;
    sums.add(pair.energy, r, pair.gradient, count);
  }

  /// −(β/√π) [q² + (2β²/3) (d + μᵈ)·(d + μᵖ) + (8β⁴/5) Q:Q]
  POLMD_INLINE double self_energy(const Atom<Real>& atom) const {
    const double beta = screening.mesh_beta;
    const double charge = atom.permanent.charge;
    const Vec3d mean = convert<double>(atom.total().dipole);
    const Vec3d difference = convert<double>(atom.induced.difference());
    const Symmetric<double> quadrupole = convert<double>(atom.permanent.quadrupole);
    return -beta * std::numbers::inv_sqrtpi *
           polynomial(beta * beta, charge * charge,
                      2.0 / 3 * dot(mean + difference, mean - difference),
                      8.0 / 5 * dot(quadrupole, quadrupole));
  }
};

}  // namespace polmd
