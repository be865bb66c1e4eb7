// From the density on the mesh to its potential, through Fourier space.
#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>

#include "ops/mesh.hpp"
#include "physics/complex.hpp"
#include "physics/influence.hpp"

namespace polmd {

/// Two sets are transformed in place, as the real and imaginary parts of one grid. One set is a
/// real grid, of whose spectrum only the half with z ≤ Z/2 is stored.
template <class Real, int sets>
struct Spectrum {
  Vec3i size;
  Complex<Real>* values;

  POLMD_INLINE int depth() const { return sets == 2 ? size.z : size.z / 2 + 1; }
  POLMD_INLINE int line_count() const { return size.x * size.y; }
  POLMD_INLINE std::int64_t index(int line, int z) const {
    return static_cast<std::int64_t>(line) * depth() + z;
  }
  POLMD_INLINE Vec3i point(int line, int z) const { return {line / size.y, line % size.y, z}; }

  /// The point of the opposite wave vector.
  POLMD_INLINE Vec3i opposite(const Vec3i& point) const {
    return {(size.x - point.x) % size.x, (size.y - point.y) % size.y, (size.z - point.z) % size.z};
  }

  /// How many points of the whole spectrum a stored one stands for.
  POLMD_INLINE Real multiplicity(int z) const {
    return sets == 2 || z == 0 || 2 * z == size.z ? 1 : 2;
  }
};

/// An unnormalised transform between the grid and its spectrum, from each back end's library.
template <class Real, int sets>
struct FourierTransform {
  static constexpr const char* stage = "Fourier transforms";
  Real* grid;
  Spectrum<Real, sets> spectrum;
  bool forward;
};

/// G(m) = g(h)/(V D(m)), so that the energy is Σ G |S|²/2.
template <class Real>
struct Influence {
  Vec3i size;
  LongRange interaction;
  double beta;
  bool body_centred;
  const double* moduli;  ///< D along x, then y, then z
  const MeshGeometry<Real>* geometry;

  POLMD_INLINE Vec3d wave_vector(const Vec3i& point) const {
    Vec3d m;
    POLMD_UNROLL
    for (int axis = 0; axis < 3; ++axis) {
      m[axis] = 2 * point[axis] < size[axis] ? point[axis] : point[axis] - size[axis];
    }
    return m * geometry->reciprocal;
  }

  POLMD_INLINE WaveWeight weight(const Vec3d& h) const {
    return wave_weight(interaction, beta, dot(h, h));
  }

  POLMD_INLINE double operator()(const Vec3i& point) const {
    if (body_centred && (point.x + point.y + point.z) % 2 != 0) return 0;
    return weight(wave_vector(point)).value /
           (geometry->volume * moduli[point.x] * moduli[size.x + point.y] *
            moduli[size.x + size.y + point.z]);
  }
};

/// On the Nyquist planes of an oblique cell, opposite points have wave vectors of different
/// lengths. Their mean keeps the potential of a real density real.
template <class Real, int sets>
struct TabulateInfluence {
  static constexpr const char* stage = "mesh set-up";
  static constexpr int team_size = 32;
  int count;
  Spectrum<Real, sets> spectrum;
  Influence<Real> influence;
  Real* table;

  template <class Team>
  POLMD_INLINE void operator()(int line, const Team& team) const {
    for (int z = team.lane; z < spectrum.depth(); z += Team::size) {
      const Vec3i point = spectrum.point(line, z);
      table[spectrum.index(line, z)] =
          static_cast<Real>((influence(point) + influence(spectrum.opposite(point))) / 2);
    }
  }
};

/// Multiplies the spectrum by the influence function. For the solver it also sums Σ G |S|², which
/// is the mesh's part of z·Az.
template <class Real, int sets, bool sums>
struct Convolve {
  static constexpr const char* stage = "convolution";
  static constexpr int team_size = 32;
  int count;
  Spectrum<Real, sets> spectrum;
  const Real* table;
  double* curvature;

  template <class Team>
  POLMD_INLINE auto operator()(int line, const Team& team) const {
    Real sum = 0;
    for (int z = team.lane; z < spectrum.depth(); z += Team::size) {
      const Real influence = table[spectrum.index(line, z)];
      const auto [real, imaginary] = spectrum.values[spectrum.index(line, z)];
      spectrum.values[spectrum.index(line, z)] = {influence * real, influence * imaginary};
      sum += spectrum.multiplicity(z) * influence * (real * real + imaginary * imaginary);
    }
    if constexpr (sums) return Total{sum};
  }

  POLMD_INLINE void finish(Total sum) const { *curvature = sum.value; }
};

/// The reciprocal energy, the part of its virial that comes from the wave vectors, and the energy
/// of the background that neutralises a net charge.
template <class Real, int sets>
struct MeasureSpectrum {
  static constexpr const char* stage = "totals";
  static constexpr int team_size = 32;
  int count;
  Spectrum<Real, sets> spectrum;
  Influence<Real> influence;
  const Real* table;
  double factor;  ///< the Coulomb constant times the weight of the pass
  double net_charge;
  Totals* totals;

  template <class Team>
  POLMD_INLINE Totals operator()(int line, const Team& team) const {
    Totals sum;
    for (int z = team.lane; z < spectrum.depth(); z += Team::size) {
      const Vec3i point = spectrum.point(line, z);
      const double half = factor / 2 * power_at(line, point);
      const Vec3i& size = spectrum.size;
      if (2 * point.x == size.x || 2 * point.y == size.y || 2 * z == size.z) {
        const Vec3i opposite = spectrum.opposite(point);
        sum.merge(wave(point, half * influence(point) / 2));
        sum.merge(wave(opposite, half * influence(opposite) / 2));
      } else {
        sum.merge(wave(point, half * table[spectrum.index(line, z)]));
      }
    }
    return sum;
  }

  POLMD_INLINE void finish(Totals sum) const {
    const double background = -factor * std::numbers::pi * power<2>(net_charge / influence.beta) /
                              (2 * influence.geometry->volume);
    sum.merge({background, diagonal(-background)});
    *totals = sum;
  }

 private:
  /// |S_mean|² − |S_difference|², which for the two in one grid is Re F(m) F(−m).
  POLMD_INLINE double power_at(int line, const Vec3i& point) const {
    const Complex<Real> here = spectrum.values[spectrum.index(line, point.z)];
    Complex<Real> there{here.real, -here.imaginary};
    if constexpr (sets == 2) {
      const Vec3i opposite = spectrum.opposite(point);
      there =
          spectrum.values[spectrum.index(opposite.x * spectrum.size.y + opposite.y, opposite.z)];
    }
    return spectrum.multiplicity(point.z) * (static_cast<double>(here.real) * there.real -
                                             static_cast<double>(here.imaginary) * there.imaginary);
  }

  POLMD_INLINE Totals wave(const Vec3i& point, double energy) const {
    if (energy == 0) return {};
    const Vec3d h = influence.wave_vector(point);
    const double along = energy * influence.weight(h).decay;
    return {energy, along * symmetric_product(h, h) + diagonal(-energy)};
  }
};

}  // namespace polmd
