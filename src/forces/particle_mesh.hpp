#pragma once

#include <cstddef>
#include <type_traits>
#include <vector>

#include "forces/force_term.hpp"
#include "forces/row_store.hpp"
#include "forces/spline_moduli.hpp"
#include "model/nonbonded.hpp"
#include "ops/mesh_convolution.hpp"
#include "ops/mesh_gather.hpp"

namespace polmd {

static_assert(AnyOrder::capacity == EwaldSum::highest_order);

/// The reciprocal part of one Ewald sum, by smooth particle-mesh Ewald. Each function gives the
/// program of one step; all sets of dipoles go through a step together.
template <class Real, int sets>
class ParticleMesh {
 public:
  using Sources = Padded<SiteSource<Real, sets>>;

  /// Without `atom_of_slot` the slots are in input order.
  ParticleMesh(const DeviceState& state, const EwaldSum& ewald, bool body_centred,
               const int* atom_of_slot)
      : state_(state),
        size_{ewald.grid[0], ewald.grid[1], ewald.grid[2]},
        order_(ewald.order),
        interaction_(ewald.interaction),
        beta_(ewald.coefficient),
        body_centred_(body_centred),
        atom_of_slot_(atom_of_slot),
        geometry_(state.device),
        moduli_(state.device, all_moduli(ewald)),
        sites_(state.device, state.atom_count),
        table_(state.device, spectrum_size()),
        spectrum_(state.device, spectrum_size()),
        real_grid_(state.device, sets == 1 ? points() : 0),
        bricks_(state.device, brick_count(), expected_brick_sites(), brick_length_stride) {}

  /// Follows the cell.
  Program update() const {
    return Program()
        .launch(UpdateGeometry<Real>{state_.lattice, size_, body_centred_, geometry_.data()})
        .when(&geometry_.data()->changed,
              Program().launch(TabulateInfluence<Real, sets>{spectrum().line_count(), spectrum(),
                                                             influence(), table_.data()}));
  }

  /// Follows the atoms, once the order of the slots is settled.
  Program place() const {
    return Program().launch(PlaceOnMesh<Real>{state_.atom_count, state_.positions, atom_of_slot_,
                                              size_, order_, state_.lattice, body_centred_,
                                              sites_.data(), bricks_.rows(), state_.status});
  }

  /// Leaves the potential of the sources on the grid.
  Program potential(const Sources* sources) const {
    return spread(sources).then(convolve<false>(nullptr));
  }

  /// Leaves the potential of dipoles z on the grid, and its part of z·Az in `curvature`.
  Program potential(const Padded<Dipoles<Real, sets>>* dipoles, double* curvature) const {
    return spread(dipoles).then(convolve<true>(curvature));
  }

  /// Hands the field of that potential at each slot to a stage of the solver.
  template <class Stage>
  Program gather(const Stage& stage) const {
    return with_view([&]<class Mesh>(const Mesh& mesh) {
      return GatherField<Mesh, Stage>{state_.atom_count, mesh, stage};
    });
  }

  /// The loads on the sources from their own potential. Measuring fills two totals.
  template <bool measures>
  Program loads(const Sources* sources, const LoadOutput<Real>& output, double coulomb,
                double net_charge, Totals* totals) const {
    Program program = spread(sources);
    if constexpr (measures) program.then(measure(coulomb * output.weight, net_charge, totals));
    return program.then(convolve<false>(nullptr)).then(with_view([&]<class Mesh>(const Mesh& mesh) {
      return GatherLoads<Mesh, measures>{state_.atom_count, mesh,      sources, output,
                                         coulomb,           totals + 1};
    }));
  }

  /// The whole sum over point sources, from the positions to the gradient. It measures if there are
  /// totals.
  Program point_forces(const Padded<PointSource<Real>>* sources, const PointOutput& output,
                       double net_charge, Totals* totals) const {
    Program program;
    program.concurrently({place().then(spread(sources)), update()});
    if (totals != nullptr) program.then(measure(output.factor, net_charge, totals));
    return program.then(convolve<false>(nullptr))
        .then(with_view<PointSource<Real>>([&]<class Mesh>(const Mesh& mesh) {
          return GatherGradient<Mesh>{state_.atom_count, mesh, sources, output};
        }));
  }

  /// Of a multipole at a slot, in the potential that the last step left. For the CPU back end.
  double energy_in_potential(int slot, const Multipole<Real>& multipole) const {
    const MeshView<Real, sets, AnyOrder> mesh{
        size_, {order_}, geometry_.data(), sites_.data(), grid()};
    const MeshSite<Real> site = mesh.sites[slot];
    const Multipole<Real> source = transform(mesh.geometry->to_grid, multipole);
    const Splines<Real, 2, AnyOrder> x(mesh.order, site.fraction.x);
    const Splines<Real, 2, AnyOrder> y(mesh.order, site.fraction.y);
    const Splines<Real, 2, AnyOrder> z(mesh.order, site.fraction.z);
    double energy = 0;
    for (int i = 0; i < order_; ++i) {
      for (int j = 0; j < order_; ++j) {
        const Real* line = mesh.line(mesh.point(site, 0, i), mesh.point(site, 1, j));
        const Spline<Real, 2> density = along_line(source, x[i], y[j]);
        for (int k = 0; k < order_; ++k) {
          energy += at_point(density, z[k]) * line[sets * mesh.point(site, 2, k)];
        }
      }
    }
    return energy;
  }

  bool grow() { return bricks_.grow(); }

 private:
  static std::vector<double> all_moduli(const EwaldSum& ewald) {
    std::vector<double> moduli;
    for (const int points : ewald.grid) {
      const std::vector<double> axis = spline_moduli(points, ewald.order);
      moduli.insert(moduli.end(), axis.begin(), axis.end());
    }
    return moduli;
  }

  std::size_t points() const { return static_cast<std::size_t>(size_.x) * size_.y * size_.z; }
  std::size_t spectrum_size() const {
    return points() / size_.z * Spectrum<Real, sets>{size_, nullptr}.depth();
  }
  int brick_count() const {
    const Vec3i counts = brick_counts(size_);
    return counts.x * counts.y * counts.z;
  }
  int expected_brick_sites() const {
    const double per_point = state_.atom_count / static_cast<double>(points());
    return static_cast<int>(1.4 * per_point * power<3>(brick_edge + order_ - 1)) + 32;
  }

  Spectrum<Real, sets> spectrum() const { return {size_, spectrum_.data()}; }
  Real* grid() const { return sets == 1 ? real_grid_.data() : &spectrum_.data()->real; }
  Influence<Real> influence() const {
    return {size_, interaction_, beta_, body_centred_, moduli_.data(), geometry_.data()};
  }

  /// Launches the kernel that `make` builds on the view for this order of splines.
  template <class Atom = void, class Make>
  Program with_view(const Make& make) const {
    const auto launch = [&]<class Order>(Order order) {
      return Program().launch(
          make(MeshView<Real, sets, Order>{size_, order, geometry_.data(), sites_.data(), grid()}));
    };
    if constexpr (std::is_same_v<Atom, PointSource<Real>>) {
      if (order_ == CubicOrder::value) return launch(CubicOrder{});
    }
    return order_ == UsualOrder::value ? launch(UsualOrder{}) : launch(AnyOrder{order_});
  }

  /// Leaves the spectrum of the density.
  template <class Atom>
  Program spread(const Padded<Atom>* atoms) const {
    return with_view<Atom>([&]<class Mesh>(const Mesh& mesh) {
             return Spread<Mesh, Atom>{state_.atom_count, mesh, atoms, bricks_.rows()};
           })
        .launch(FourierTransform<Real, sets>{grid(), spectrum(), true});
  }

  Program measure(double factor, double net_charge, Totals* totals) const {
    return Program().launch(MeasureSpectrum<Real, sets>{spectrum().line_count(), spectrum(),
                                                        influence(), table_.data(), factor,
                                                        net_charge, totals});
  }

  template <bool sums>
  Program convolve(double* curvature) const {
    return Program()
        .launch(Convolve<Real, sets, sums>{spectrum().line_count(), spectrum(), table_.data(),
                                           curvature})
        .launch(FourierTransform<Real, sets>{grid(), spectrum(), false});
  }

  DeviceState state_;
  Vec3i size_;
  int order_;
  LongRange interaction_;
  double beta_;
  bool body_centred_;
  const int* atom_of_slot_;
  Scalar<MeshGeometry<Real>> geometry_;
  Buffer<double> moduli_;
  Buffer<MeshSite<Real>> sites_;
  Buffer<Real> table_;
  Buffer<Complex<Real>> spectrum_;
  Buffer<Real> real_grid_;
  RowStore<BrickEntry> bricks_;
};

}  // namespace polmd
