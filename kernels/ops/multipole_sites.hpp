// The multipoles of each slot: from their frames to the laboratory, and their torques back.
#pragma once

#include "ops/charge_flux.hpp"
#include "ops/gradient_shares.hpp"
#include "ops/induced_dipoles.hpp"
#include "ops/pair_list.hpp"
#include "ops/site_positions.hpp"
#include "ops/totals.hpp"
#include "physics/frame.hpp"

namespace polmd {

template <class T, int sets>
struct SiteSource {
  Multipole<T> permanent;
  Dipoles<T, sets> induced;

  /// What the site looks like to a pair that is neither scaled nor damped.
  POLMD_INLINE Multipole<T> total() const {
    return {permanent.charge, permanent.dipole + induced.mean(), permanent.quadrupole};
  }
};

/// What the electrostatic energy does to a slot, without the Coulomb constant.
template <class Real>
struct Load {
  Vec3<Real> gradient, torque;
  Real potential;  ///< ∂E/∂q

  POLMD_INLINE Load plus(Real factor, const Load& other) const {
    return {gradient + factor * other.gradient, torque + factor * other.torque,
            potential + factor * other.potential};
  }
};

/// Where one of several weighted passes over the sources leaves its loads.
template <class Real>
struct LoadOutput {
  Load<Real>* loads;  ///< null if the pass only measures
  Real weight;
  bool first;        ///< overwrites instead of adding
  bool has_charges;  ///< or else the energy of the pass does not depend on them

  POLMD_INLINE void add(int slot, Load<Real> load) const {
    if (loads == nullptr) return;
    if (!has_charges) load.potential = 0;
    loads[slot] = (first ? Load<Real>{} : loads[slot]).plus(weight, load);
  }
};

/// The frame of each atom at its present position.
struct Frames {
  SitePositions positions;
  const LocalFrame* frames;

  POLMD_INLINE Vec3i atoms(int atom) const {
    return {frames[atom].z, frames[atom].x, frames[atom].y};
  }

  POLMD_INLINE Mat3d arms(int atom) const {
    const Vec3i ends = atoms(atom);
    Mat3d result;
    POLMD_UNROLL
    for (int arm = 0; arm < 3; ++arm) {
      result[arm] = positions.arm(atom, ends[arm] < 0 ? atom : ends[arm]);
    }
    return result;
  }
};

template <class Real>
struct Polarizability {
  Real value;    ///< α, Å³
  Real inverse;  ///< 0 if α is 0, which leaves the atom out of the equations

  /// aᵈ·bᵖ/2α, made symmetric: for a = b, the work of inducing the dipoles.
  template <int sets>
  POLMD_INLINE double work(const Dipoles<Real, sets>& a, const Dipoles<Real, sets>& b) const {
    return 0.5 * inverse *
           (dot(convert<double>(a.mean()), convert<double>(b.mean())) -
            dot(convert<double>(a.difference()), convert<double>(b.difference())));
  }
};

/// Further multipoles in the same frames, as repulsion has. Null if there are none.
template <class Real>
struct SecondMultipoles {
  const Multipole<Real>* local;
  Padded<Multipole<Real>>* placed;
};

/// Rotates the permanent multipoles, and guesses the induced ones.
template <class Real, int sets>
struct PlaceMultipoles {
  static constexpr const char* stage = "frames and predictor";
  int count;
  Frames frames;
  const Multipole<Real>* local;
  ChargeShares flux;
  SecondMultipoles<Real> second;
  const Polarizability<Real>* polarizabilities;
  DipoleHistory<Real, sets> history;
  const int* slots;
  Padded<SiteSource<Real, sets>>* sources;
  Polarizability<Real>* sorted_polarizabilities;

  POLMD_INLINE void operator()(int atom) const {
    const Mat3<Real> rotation =
        convert<Real>(Orientation(frames.frames[atom].kind, frames.arms(atom)).rotation());
    const int slot = slots[atom];
    Multipole<Real> permanent = transform(rotation, local[atom]);
    permanent.charge += static_cast<Real>(flux.sum(atom));
    sources[slot] = {{permanent, history.predict(atom)}};
    sorted_polarizabilities[slot] = polarizabilities[atom];
    if (second.local != nullptr) second.placed[slot] = {transform(rotation, second.local[atom])};
  }
};

/// The places of the shares of an atom and of its z, x and y atoms.
struct FrameShares {
  int own;
  Vec3i arms;
};

/// Turns loads into shares of the gradient. What it measures is the virial of the torques, and the
/// work of inducing mutual dipoles.
template <class Real, int sets, bool measures>
struct TransferLoads {
  static constexpr const char* stage = "torques";
  int count;
  Frames frames;
  const int* slots;
  const Load<Real>* loads;  ///< layers of one for each slot
  int layer_count;
  const Padded<SiteSource<Real, sets>>* sources;
  const Polarizability<Real>* polarizabilities;  ///< null unless the dipoles are mutual
  double coulomb;
  const FrameShares* places;
  GradientShares gradient;
  double* potentials;  ///< null without charge flux
  Totals* totals;

  POLMD_INLINE auto operator()(int atom) const {
    const int slot = slots[atom];
    Load<Real> load = loads[slot];
    for (std::int64_t layer = 1; layer < layer_count; ++layer) {
      load = load.plus(1, loads[layer * count + slot]);
    }
    if (potentials != nullptr) potentials[atom] = coulomb * load.potential;
    const Vec3i ends = frames.atoms(atom);
    const FrameShares place = places[atom];
    const Mat3d arms = frames.arms(atom);
    const Mat3d on_ends = Orientation(frames.frames[atom].kind, arms)
                              .gradients(coulomb * convert<double>(load.torque));
    Vec3d own = coulomb * convert<double>(load.gradient);
    POLMD_UNROLL
    for (int arm = 0; arm < 3; ++arm) {
      if (ends[arm] >= 0) gradient.at(ends[arm], place.arms[arm]) = on_ends[arm];
      own -= on_ends[arm];
    }
    gradient.at(atom, place.own) = own;

    if constexpr (measures) {
      const Dipoles<Real, sets>& dipoles = sources[slot].induced;
      return Totals{.energy = polarizabilities == nullptr
                                  ? 0
                                  : coulomb * polarizabilities[atom].work(dipoles, dipoles),
                    .virial = symmetric_part(transpose(arms) * on_ends)};
    }
  }

  POLMD_INLINE void finish(const Totals& sum) const { *totals = sum; }
};

}  // namespace polmd
