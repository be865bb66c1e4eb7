// The interaction of two point multipoles through any radial ladder.
#pragma once

#include "physics/ladders.hpp"
#include "physics/multipole.hpp"
#include "physics/zero.hpp"

namespace polmd {

/// A multipole that has only a dipole.
template <class T>
struct PointDipole {
  Vec3<T> dipole;
  Zero charge{}, quadrupole{};
};

/// One that has only a charge.
template <class T>
struct PointCharge {
  T charge;
  Zero dipole{}, quadrupole{};
};

/// An energy U and its derivatives for the multipole i, without the Coulomb constant.
template <class T>
struct Interaction {
  T energy;
  Vec3<T> gradient;            ///< ∂U/∂r, with r = rₖ − rᵢ
  T by_charge;                 ///< ∂U/∂qᵢ: the potential at i
  Vec3<T> by_dipole;           ///< ∂U/∂dᵢ: the gradient of the potential at i, or minus the field
  Symmetric<T> by_quadrupole;  ///< ∂U/∂Qᵢ: the Hessian of that potential
};

/// U = Σ Gₙ Bₙ(r), which is (q + d·∇ + Q:∇∇)ᵢ (q + d·∇ + Q:∇∇)ₖ B₀ for traceless quadrupoles.
/// Each side is a `Multipole` or a part of one. What the caller does not read is not computed.
/// The result is added to `sum`, term by term, so that each product fuses with an addition.
template <class T, class Own, class Other>
POLMD_INLINE Interaction<T> interact(const Own& i, const Other& k, const Vec3<T>& r,
                                     const Ladder<T>& b, const Interaction<T>& sum) {
  const T two(2);
  const T four(4);
  const auto a_i = dot(i.dipole, r);
  const auto a_k = dot(k.dipole, r);
  const auto v_i = i.quadrupole * r;
  const auto v_k = k.quadrupole * r;
  const auto w_i = dot(v_i, r);
  const auto w_k = dot(v_k, r);

  const auto g0 = i.charge * k.charge;
  const auto g1 = k.charge * a_i - i.charge * a_k + dot(i.dipole, k.dipole);
  const auto g2 = i.charge * w_k + k.charge * w_i - a_i * a_k +
                  two * (dot(k.dipole, v_i) - dot(i.dipole, v_k) + dot(i.quadrupole, k.quadrupole));
  const auto g3 = a_i * w_k - a_k * w_i - four * dot(v_i, v_k);
  const auto g4 = w_i * w_k;
  const auto contract = [&](int n) -> T {
    return g0 * b[n] + g1 * b[n + 1] + g2 * b[n + 2] + g3 * b[n + 3] + g4 * b[n + 4];
  };

  // The potential of each multipole at the other, taken n rungs up the ladder.
  const auto from_k = [&](int n) -> T { return k.charge * b[n] - a_k * b[n + 1] + w_k * b[n + 2]; };
  const auto from_i = [&](int n) -> T { return i.charge * b[n] + a_i * b[n + 1] + w_i * b[n + 2]; };
  const auto side_k = (two * b[2]) * k.dipole - (four * b[3]) * v_k;
  const auto side_i = (two * b[2]) * i.dipole + (four * b[3]) * v_i;

  return {.energy = sum.energy + contract(0),
          .gradient = sum.gradient + from_k(1) * i.dipole - from_i(1) * k.dipole +
                      (two * from_k(2)) * v_i + (two * from_i(2)) * v_k + i.quadrupole * side_k -
                      k.quadrupole * side_i - contract(1) * r,
          .by_charge = sum.by_charge + from_k(0),
          .by_dipole = sum.by_dipole + from_k(1) * r + b[1] * k.dipole - (two * b[2]) * v_k,
          .by_quadrupole = sum.by_quadrupole + symmetric_product(r, from_k(2) * r + side_k) +
                           (two * b[2]) * k.quadrupole};
}

/// Subtracts the field of the multipole k at −r from it.
template <class T, class Source>
POLMD_INLINE void subtract_field(const Source& k, const Vec3<T>& r, const Ladder<T>& b,
                                 Vec3<T>& sum) {
  sum = interact(PointDipole<T>{r}, k, r, b, {T(0), r, T(0), sum, diagonal(T(0))}).by_dipole;
}

/// τ = −d × ∇φ − 2 ε:(Q ∇∇φ)
template <class T>
POLMD_INLINE Vec3<T> torque_on(const Multipole<T>& multipole, const Vec3<T>& by_dipole,
                               const Symmetric<T>& by_quadrupole) {
  const Mat3<T> q = multipole.quadrupole.rows();
  const Mat3<T> h = by_quadrupole.rows();
  return cross(by_dipole, multipole.dipole) +
         T(2) * (cross(h.x, q.x) + cross(h.y, q.y) + cross(h.z, q.z));
}

}  // namespace polmd
