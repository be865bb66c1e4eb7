// The real-space forces of electrostatics.
#pragma once

#include <numbers>

#include "ops/multipole_sites.hpp"
#include "ops/screening.hpp"
#include "physics/multipole_interaction.hpp"

namespace polmd {

/// Forces and torques of the functional that is stationary in both sets of dipoles,
/// U(P, P) + U(P, pμᵈ + dμᵖ)/2 + (the same with i and k swapped) + (U(μᵈ, μᵖ) + U(μᵖ, μᵈ))/2.
template <class Screening, int sets, bool measures>
struct MultipoleForces {
  using Real = typename Screening::Real;
  static constexpr const char* stage = "multipole forces";
  static constexpr bool visits_far = true;
  static constexpr bool heavy = true;

  template <class T>
  using Atom = SiteSource<T, sets>;
  template <class T>
  struct Sums : PairTotals<T, measures> {
    Vec3<T> gradient, by_dipole;
    Symmetric<T> by_quadrupole;
    T by_charge;
  };

  PairList<Real> list;
  const Padded<Atom<Real>>* atoms;
  Screening screening;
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
    const auto ladders = screening.near(pair);
    const Vec3<T>& r = pair.r;
    Interaction<T> sum = interact(i.permanent, k.permanent, r, ladders.permanent, begin(sums));
    sum = interact(i.permanent, dipole(k, 0), r, ladders.own_mean, sum);
    add_force(dipole(i, 0), k.permanent, r, ladders.other_mean, sum);
    add_force(dipole(i, 0), dipole(k, 0), r, ladders.mutual, sum);
    if constexpr (sets == 2) {
      sum = interact(i.permanent, PointDipole<T>{-k.induced[1]}, r, ladders.difference, sum);
      add_force(own_difference(i), k.permanent, r, ladders.difference, sum);
      add_force(own_difference(i), dipole(k, 1), r, ladders.mutual, sum);
    }
    const PairScales<T>& scales = ladders.scales;
    if constexpr (Screening::Damping::has_cores) add_cores(i, k, r, scales, ladders.smearing, sum);
    end(sum, r,
        pair.count(counts_polarization ? scales.mean - scales.difference : scales.multipole), sums);
  }

  POLMD_INLINE auto store(int slot, const Sums<Real>& sums) const {
    const Atom<Real> own = atoms[slot];
    const Vec3<Real> by_dipole = sums.by_dipole - screening.self_field() * own.total().dipole;
    output.add(slot, {sums.gradient, torque_on(own.permanent, by_dipole, sums.by_quadrupole),
                      sums.by_charge - screening.self_potential() * own.permanent.charge});
    if constexpr (measures) {
      Totals sum = sums.halved(coulomb * output.weight);
      sum.energy += coulomb * output.weight * self_energy(own);
      return sum;
    }
  }

  POLMD_INLINE void finish(const Totals& sum) const { *totals = sum; }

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

  /// Takes back the smearing of the cores.
  template <class T>
  POLMD_INLINE static void add_cores(const Atom<T>& i, const Atom<T>& k, const Vec3<T>& r,
                                     const PairScales<T>& scales, const Smearing<T>& smearing,
                                     Interaction<T>& sum) {
    const auto& [own_charge, other_charge, own, other, both] = smearing;
    const auto valence = [](const Multipole<T>& whole, const T& core) {
      return Multipole<T>{whole.charge - core, whole.dipole, whole.quadrupole};
    };
    const PointCharge<T> own_core{scales.multipole * own_charge};
    const PointCharge<T> other_core{scales.multipole * other_charge};
    sum = interact(valence(i.permanent, own_charge), other_core, r, both.plus(T(-1), own), sum);
    add_force(own_core, valence(k.permanent, other_charge), r, both.plus(T(-1), other), sum);
    add_force(own_core, PointCharge<T>{other_charge}, r, both, sum);
    if constexpr (Screening::Damping::cores_induce) {
      add_force(PointCharge<T>{scales.mean * own_charge}, dipole(k, 0), r, own, sum);
      add_force(dipole(i, 0), PointCharge<T>{scales.mean * other_charge}, r, other, sum);
    }
  }

  /// An induced dipole turns freely and a core is fixed, so only the force on them counts.
  template <class T, class Own, class Other>
  POLMD_INLINE static void add_force(const Own& own, const Other& other, const Vec3<T>& r,
                                     const Ladder<T>& ladder, Interaction<T>& sum) {
    const Interaction<T> more = interact(own, other, r, ladder, sum);
    sum.energy = more.energy;
    sum.gradient = more.gradient;
  }

  /// The virial needs each pair's own gradient.
  template <class T>
  POLMD_INLINE static Interaction<T> begin(const Sums<T>& sums) {
    return {T(0), {T(0), T(0), T(0)}, sums.by_charge, sums.by_dipole, sums.by_quadrupole};
  }

  template <class T>
  POLMD_INLINE static void end(const Interaction<T>& pair, const Vec3<T>& r, const T& count,
                               Sums<T>& sums) {
    sums.gradient -= pair.gradient;
    sums.by_charge = pair.by_charge;
    sums.by_dipole = pair.by_dipole;
    sums.by_quadrupole = pair.by_quadrupole;
    sums.add(pair.energy, r, pair.gradient, count);
  }
};

}  // namespace polmd
