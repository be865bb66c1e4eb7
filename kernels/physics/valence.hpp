// The bonded terms, in kcal/mol, Å and radians. A term is its constants and its energy as a
// function of internal coordinates; its gradient and virial follow from `Internal`.
//
// Atoms that follow each other in a term are at most two bonds apart, so that a term through the
// cell wall can be put together from nearest images.
#pragma once

#include <array>
#include <cmath>
#include <numbers>

#include "physics/bicubic_map.hpp"
#include "physics/internal_coordinates.hpp"

namespace polmd {

/// Σ kₙ (x − x₀)ⁿ for n = 2 … Degree
template <int Degree>
struct Well {
  double rest;
  std::array<double, Degree - 1> constants;

  template <class T>
  POLMD_INLINE T operator()(const T& x) const {
    const T strain = x - rest;
    T sum = constants[Degree - 2] * strain;
    POLMD_UNROLL
    for (int n = Degree - 3; n > 0; --n) sum = (constants[n] + sum) * strain;
    return (constants[0] + sum) * square(strain);
  }
};

/// c + Σ (aₙ cos nφ + bₙ sin nφ) for n = 1 … Folds
template <int Folds>
struct FourierSeries {
  double constant;
  std::array<double, Folds> cosines, sines;

  template <class T>
  POLMD_INLINE T operator()(const Phase<T>& phi) const {
    T sum{};
    Phase<T> multiple = phi;
    POLMD_UNROLL
    for (int n = 0; n < Folds; ++n) {
      sum = sum + cosines[n] * multiple.cosine + sines[n] * multiple.sine;
      multiple = multiple * phi;
    }
    return constant + sum;
  }
};

struct Bond {
  static constexpr int atom_count = 2;
  using Coordinates = Internal<Distance<0, 1>>;
  Well<4> well;

  template <class T>
  POLMD_INLINE T energy(const T& length) const {
    return well(length);
  }
};

/// A spring between the two ends of an angle.
struct UreyBradley : Bond {};

struct MorseBond {
  static constexpr int atom_count = 2;
  using Coordinates = Internal<Distance<0, 1>>;
  static constexpr double steepness = 2;  // 1/Å
  double depth, rest;

  template <class T>
  POLMD_INLINE T energy(const T& length) const {
    return depth * square(1 - exp(steepness * (rest - length)));
  }
};

template <int AtomCount, class Opening>
struct PolynomialBend {
  static constexpr int atom_count = AtomCount;
  using Coordinates = Internal<Opening>;
  Well<6> well;

  template <class T>
  POLMD_INLINE T energy(const T& theta) const {
    return well(theta);
  }
};

using AngleBend = PolynomialBend<3, Angle<0, 1, 2>>;
/// The last atom is the third neighbour of the vertex.
using InPlaneBend = PolynomialBend<4, InPlaneAngle<0, 1, 2, 3>>;

struct FourierBend {
  static constexpr int atom_count = 3;
  using Coordinates = Internal<Angle<0, 1, 2>>;
  double amplitude, folds, phase;

  template <class T>
  POLMD_INLINE T energy(const T& theta) const {
    return amplitude * (1 + cos(folds * theta - phase));
  }
};

/// Couples an angle to the lengths of its two bonds.
struct StretchBend {
  static constexpr int atom_count = 3;
  using Coordinates = Internal<Distance<0, 1>, Distance<1, 2>, Angle<0, 1, 2>>;
  double k_left, k_right;
  double left0, right0, theta0;

  template <class T>
  POLMD_INLINE T energy(const T& left, const T& right, const T& theta) const {
    return (k_left * (left - left0) + k_right * (right - right0)) * (theta - theta0);
  }
};

/// The bond from the centre, atom 1, to atom 0 leaves the plane of atoms `Corner`, 2 and 3.
template <int Corner>
struct OutOfPlaneBend {
  static constexpr int atom_count = 4;
  using Coordinates = Internal<AngleBetween<Plane<Corner, 2, 3>, Arm<1, 0>>>;
  Well<6> well;

  template <class T>
  POLMD_INLINE T energy(const T& from_normal) const {
    return well(abs(from_normal - right_angle));
  }
};

using AllingerBend = OutOfPlaneBend<0>;
using WilsonBend = OutOfPlaneBend<1>;

/// Harmonic about the nearer of ±φ₀.
struct ImproperDihedral {
  static constexpr int atom_count = 4;
  using Coordinates = Internal<DihedralAngle<0, 1, 2, 3>>;
  double k, rest;  // the rest angle is not negative

  template <class T>
  POLMD_INLINE T energy(const T& phi) const {
    constexpr double turn = 2 * std::numbers::pi;
    const T excess = abs(phi) - rest;
    return k * square(excess - turn * std::rint(excess.value * (1 / turn)));
  }
};

template <int Folds>
struct PeriodicTorsion {
  static constexpr int atom_count = 4;
  using Coordinates = Internal<Dihedral<0, 1, 2, 3>>;
  FourierSeries<Folds> series;

  template <class T>
  POLMD_INLINE T energy(const Phase<T>& phi) const {
    return series(phi);
  }
};

using Torsion = PeriodicTorsion<6>;
using ImproperTorsion = PeriodicTorsion<3>;

/// Aligns the p orbitals of atoms 2 and 3. Atoms 0, 1 and 4, 5 are their other neighbours.
struct PiTorsion {
  static constexpr int atom_count = 6;
  using Coordinates = Internal<Twist<Plane<3, 0, 1>, Arm<2, 3>, Plane<2, 4, 5>>>;
  double k;

  template <class T>
  POLMD_INLINE T energy(const Phase<T>& phi) const {
    return k * (1 - (phi * phi).cosine);
  }
};

/// (x − x₀) F(φ): the strain of a bond or an angle, weighted by a function of a dihedral.
struct TorsionCoupling {
  double rest;
  FourierSeries<3> series;

  template <class T>
  POLMD_INLINE T operator()(const T& x, const Phase<T>& phi) const {
    return (x - rest) * series(phi);
  }
};

struct StretchTorsion {
  static constexpr int atom_count = 4;
  using Coordinates =
      Internal<Distance<0, 1>, Distance<1, 2>, Distance<2, 3>, Dihedral<0, 1, 2, 3>>;
  std::array<TorsionCoupling, 3> couplings;

  template <class T>
  POLMD_INLINE T energy(const T& left, const T& middle, const T& right, const Phase<T>& phi) const {
    return couplings[0](left, phi) + couplings[1](middle, phi) + couplings[2](right, phi);
  }
};

struct AngleTorsion {
  static constexpr int atom_count = 4;
  using Coordinates = Internal<Angle<0, 1, 2>, Angle<1, 2, 3>, Dihedral<0, 1, 2, 3>>;
  std::array<TorsionCoupling, 2> couplings;

  template <class T>
  POLMD_INLINE T energy(const T& left, const T& right, const Phase<T>& phi) const {
    return couplings[0](left, phi) + couplings[1](right, phi);
  }
};

/// A map over the two dihedrals of the chain 0-1-2-4-5, mirrored if its middle atom is left-handed.
/// Atom 3 is the side group that decides this, or the middle atom again if there is none.
struct TorsionTorsion {
  static constexpr int atom_count = 6;
  using Coordinates =
      Internal<DihedralAngle<0, 1, 2, 4>, DihedralAngle<1, 2, 4, 5>, Handedness<2, 3, 1, 4>>;
  BicubicMap map;

  template <class T>
  POLMD_INLINE T energy(const T& phi, const T& psi, const T& hand) const {
    return map(hand.value * phi, hand.value * psi);
  }
};

/// Applies a template to all formulas. The slowest come first, so that a GPU starts them first.
template <template <class...> class Holder>
using WithValenceFormulas =
    Holder<TorsionTorsion, AngleTorsion, StretchTorsion, PiTorsion, InPlaneBend, AllingerBend,
           WilsonBend, ImproperDihedral, Torsion, ImproperTorsion, FourierBend, StretchBend,
           AngleBend, MorseBond, UreyBradley, Bond>;

}  // namespace polmd
