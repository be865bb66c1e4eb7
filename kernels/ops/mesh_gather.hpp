// Reads the potential on the mesh, and its derivatives, at the sites.
#pragma once

#include "ops/mesh.hpp"
#include "physics/multipole_interaction.hpp"

namespace polmd {

/// The derivatives of a potential by the grid coordinates, up to a total rank.
template <class Real, int rank>
struct Potential {
  Real derivatives[rank + 1][rank + 1][rank + 1];

  /// Of the derivative (a, b, c) of the potential; likewise below.
  POLMD_INLINE Vec3<Real> gradient(int a = 0, int b = 0, int c = 0) const {
    return {derivatives[a + 1][b][c], derivatives[a][b + 1][c], derivatives[a][b][c + 1]};
  }

  POLMD_INLINE Symmetric<Real> hessian(int a = 0, int b = 0, int c = 0) const {
    return {derivatives[a + 2][b][c],     derivatives[a][b + 2][c],
            derivatives[a][b][c + 2],     derivatives[a + 1][b + 1][c],
            derivatives[a + 1][b][c + 1], derivatives[a][b + 1][c + 1]};
  }
};

/// The sums over x and y, for one z or a vector of them: the potential on the line through a site.
template <class Value, int rank>
struct LinePotential {
  Value derivatives[rank + 1][rank + 1]{};

  /// `value_at(i, j)` is the grid under the ith weight in x and the jth in y.
  template <class Order, class Weights, class Grid>
  POLMD_INLINE LinePotential(Order order, const Weights& x, const Weights& y,
                             const Grid& value_at) {
    POLMD_UNROLL_ON_GPU
    for (int i = 0; i < order.value; ++i) {
      Value over_y[rank + 1]{};
      POLMD_UNROLL_ON_GPU
      for (int j = 0; j < order.value; ++j) {
        const Value value = value_at(i, j);
        POLMD_UNROLL
        for (int b = 0; b <= rank; ++b) over_y[b] += y[j][b] * value;
      }
      POLMD_UNROLL
      for (int a = 0; a <= rank; ++a) {
        POLMD_UNROLL
        for (int b = 0; a + b <= rank; ++b) derivatives[a][b] += x[i][a] * over_y[b];
      }
    }
  }
};

/// The potential of each set at a site, or the part of it that one lane of a team reads. Each back
/// end has its own `read_grid(mesh, site, team, potentials)`.
template <class Mesh, int rank>
struct SitePotentials {
  using Real = typename Mesh::Real;
  using Weights = Splines<Real, rank, typename Mesh::Order>;

  Potential<Real, rank> sets[Mesh::sets]{};

  template <class Team>
  POLMD_INLINE SitePotentials(const Mesh& mesh, int slot, const Team& team) {
    read_grid(mesh, mesh.sites[slot], team, *this);
  }

  /// Adds the sum over z. `part(line_value, set, c)` weighs with the cth derivative of θ_z.
  template <class Value, class Part>
  POLMD_INLINE void add(const LinePotential<Value, rank>& line, const Part& part) {
    POLMD_UNROLL
    for (int set = 0; set < Mesh::sets; ++set) {
      POLMD_UNROLL
      for (int a = 0; a <= rank; ++a) {
        POLMD_UNROLL
        for (int b = 0; a + b <= rank; ++b) {
          POLMD_UNROLL
          for (int c = 0; a + b + c <= rank; ++c) {
            sets[set].derivatives[a][b][c] += part(line.derivatives[a][b], set, c);
          }
        }
      }
    }
  }
};

/// Hands the field at each slot to a stage of the solver.
template <class Mesh, class Stage>
struct GatherField {
  using Real = typename Mesh::Real;
  static constexpr const char* stage = Stage::stage;
  static constexpr int team_size = 8;
  int count;
  Mesh mesh;
  Stage next;

  template <class Team>
  POLMD_INLINE void operator()(int slot, const Team& team) const {
    const SitePotentials<Mesh, 1> potentials(mesh, slot, team);
    Dipoles<Real, Mesh::sets> field;
    POLMD_UNROLL
    for (int set = 0; set < Mesh::sets; ++set) {
      field[set] = -(potentials.sets[set].gradient() * mesh.geometry->to_grid);
    }
    field = team.template sum<Real>(field);
    if (team.lane == 0) next(slot, field);
  }
};

/// Where the gradient on point sources goes.
struct PointOutput {
  GradientShares gradient;
  const int* places;
  double factor;  ///< on the energy
};

/// The gradient of the reciprocal energy of point sources, whose slots are in input order.
template <class Mesh>
struct GatherGradient {
  using Real = typename Mesh::Real;
  static constexpr const char* stage = "charge gather";
  static constexpr int team_size = Mesh::Order::capacity <= 4 ? 4 : 8;
  int count;
  Mesh mesh;
  const Padded<PointSource<Real>>* sources;
  PointOutput output;

  template <class Team>
  POLMD_INLINE void operator()(int atom, const Team& team) const {
    Vec3d& share = output.gradient.at(atom, output.places[atom]);
    const double strength = output.factor * sources[atom].charge;
    const Mat3<Real> to_grid = mesh.geometry->to_grid;
    const Vec3<Real> slope =
        team.template sum<Real>(SitePotentials<Mesh, 1>(mesh, atom, team).sets[0].gradient());
    if (team.lane == 0) share = strength * convert<double>(slope * to_grid);
  }
};

/// The forces and torques of the reciprocal energy. What it measures is the virial from sources
/// that keep their laboratory components under a strain: −sym(d ⊗ ∇φ + 2 Q ∇∇φ).
template <class Mesh, bool measures>
struct GatherLoads {
  using Real = typename Mesh::Real;
  static constexpr const char* stage = "multipole gather";
  static constexpr int team_size = 8;
  int count;
  Mesh mesh;
  const Padded<SiteSource<Real, Mesh::sets>>* sources;
  LoadOutput<Real> output;
  double coulomb;
  Totals* totals;

  template <class Team>
  POLMD_INLINE auto operator()(int slot, const Team& team) const {
    const SiteSource<Real, Mesh::sets> source = sources[slot];
    const Mat3<Real> to_grid = mesh.geometry->to_grid;
    const Sums sums = team.template sum<Real>(
        contract(SitePotentials<Mesh, 3>(mesh, slot, team), on_grid(to_grid, source)));
    const Vec3<Real> by_dipole = sums.by_dipole * to_grid;
    const Symmetric<Real> by_quadrupole = transform(transpose(to_grid), sums.by_quadrupole);
    if (team.lane == 0) {
      output.add(slot, {sums.gradient * to_grid,
                        torque_on(source.permanent, by_dipole, by_quadrupole), sums.by_charge});
    }
    if constexpr (measures) {
      if (team.lane != 0) return Totals{};
      const Symmetric<Real> strained =
          symmetric_product(source.total().dipole, by_dipole) +
          symmetric_product(-source.induced.difference(), sums.by_difference * to_grid) +
          Real(2) * symmetric_part(source.permanent.quadrupole.rows() * by_quadrupole.rows());
      return Totals{.virial = -coulomb * output.weight * convert<double>(strained)};
    }
  }

  POLMD_INLINE void finish(const Totals& sum) const { *totals = sum; }

 private:
  struct Sums {
    Vec3<Real> gradient, by_dipole, by_difference;
    Symmetric<Real> by_quadrupole;
    Real by_charge;
  };

  template <class Values>
  POLMD_INLINE static Sums contract(const SitePotentials<Mesh, 3>& potentials,
                                    const Values& source) {
    const Potential<Real, 3>& mean = potentials.sets[0];
    const Symmetric<Real>& quadrupole = source.mean.quadrupole;
    Sums sums{.gradient = source.mean.charge * mean.gradient() +
                          mean.hessian() * source.mean.dipole +
                          Vec3<Real>{dot(quadrupole, mean.hessian(1, 0, 0)),
                                     dot(quadrupole, mean.hessian(0, 1, 0)),
                                     dot(quadrupole, mean.hessian(0, 0, 1))},
              .by_dipole = mean.gradient(),
              .by_difference = {},
              .by_quadrupole = mean.hessian(),
              .by_charge = mean.derivatives[0][0][0]};
    if constexpr (Mesh::sets == 2) {
      sums.gradient -= potentials.sets[1].hessian() * source.difference;
      sums.by_difference = potentials.sets[1].gradient();
    }
    return sums;
  }
};

}  // namespace polmd
