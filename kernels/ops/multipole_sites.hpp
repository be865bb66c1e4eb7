// The multipoles of each slot: from their frames to the laboratory, and their torques back.
#pragma once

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
};

/// Where one of several weighted passes over the sources leaves its loads.
template <class Real>
struct LoadOutput {
  Load<Real>* loads;
  Real weight;
  bool first;  ///< overwrites instead of adding

  POLMD_INLINE void add(int slot, const Vec3<Real>& gradient, const Vec3<Real>& torque) const {
    const Load<Real> before = first ? Load<Real>{} : loads[slot];
    loads[slot] = {before.gradient + weight * gradient, before.torque + weight * torque};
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
};

/// Rotates the permanent multipoles, and guesses the induced ones.
template <class Real, int sets>
struct PlaceMultipoles {
  static constexpr const char* stage = "frames and predictor";
  int count;
  Frames frames;
  const Multipole<Real>* local;
  const Polarizability<Real>* polarizabilities;
  DipoleHistory<Real, sets> history;
  const int* slots;
  Padded<SiteSource<Real, sets>>* sources;
  Polarizability<Real>* sorted_polarizabilities;

  POLMD_INLINE void operator()(int atom) const {
    const Orientation frame(frames.frames[atom].kind, frames.arms(atom));
    sources[slots[atom]] = {
        {transform(convert<Real>(frame.rotation()), local[atom]), history.predict(atom)}};
    sorted_polarizabilities[slots[atom]] = polarizabilities[atom];
  }
};

/// Copies the permanent part of the sources, or the induced part.
template <class Real, int sets>
struct SelectSources {
  static constexpr const char* stage = "frames and predictor";
  int count;
  bool permanent;
  const Padded<SiteSource<Real, sets>>* sources;
  Padded<SiteSource<Real, sets>>* selected;

  POLMD_INLINE void operator()(int slot) const {
    selected[slot] = {};
    if (permanent) {
      selected[slot].permanent = sources[slot].permanent;
    } else {
      selected[slot].induced = sources[slot].induced;
    }
  }
};

/// The places of the shares of an atom and of its z, x and y atoms.
struct FrameShares {
  int own;
  Vec3i arms;
};

/// Turns loads into shares of the gradient. What it measures is the virial of the torques, and the
/// work of inducing the dipoles, μᵈ·μᵖ/2α.
template <class Real, int sets, bool measures>
struct TransferLoads {
  static constexpr const char* stage = "torques";
  int count;
  Frames frames;
  const int* slots;
  const Load<Real>* pair_loads;
  const Load<Real>* mesh_loads;  ///< null without a mesh
  const Padded<SiteSource<Real, sets>>* sources;
  const Polarizability<Real>* polarizabilities;
  double coulomb;
  const FrameShares* places;
  GradientShares gradient;
  Totals* totals;

  POLMD_INLINE auto operator()(int atom) const {
    const int slot = slots[atom];
    const Load<Real> pairs = pair_loads[slot];
    const Load<Real> mesh = mesh_loads == nullptr ? Load<Real>{} : mesh_loads[slot];
    const Vec3i ends = frames.atoms(atom);
    const FrameShares place = places[atom];
    const Mat3d arms = frames.arms(atom);
    const Mat3d on_ends = Orientation(frames.frames[atom].kind, arms)
                              .gradients(coulomb * convert<double>(pairs.torque + mesh.torque));
    Vec3d own = coulomb * convert<double>(pairs.gradient + mesh.gradient);
    POLMD_UNROLL
    for (int arm = 0; arm < 3; ++arm) {
      if (ends[arm] >= 0) gradient.at(ends[arm], place.arms[arm]) = on_ends[arm];
      own -= on_ends[arm];
    }
    gradient.at(atom, place.own) = own;

    if constexpr (measures) {
      const Vec3d mean = convert<double>(sources[slot].induced.mean());
      const Vec3d difference = convert<double>(sources[slot].induced.difference());
      return Totals{.energy = coulomb / 2 * polarizabilities[atom].inverse *
                              dot(mean + difference, mean - difference),
                    .virial = symmetric_part(transpose(arms) * on_ends)};
    }
  }

  POLMD_INLINE void finish(const Totals& sum) const { *totals = sum; }
};

}  // namespace polmd
