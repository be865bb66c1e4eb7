// The kernels of multipoles and polarization. Several files share them out, to compile in parallel.
#pragma once

#include "catalog/catalog.hpp"
#include "launch.hpp"
#include "launch_fourier.hpp"
#include "launch_mesh.hpp"
#include "launch_pairs.hpp"
#include "ops/dipole_series.hpp"
#include "ops/mesh_convolution.hpp"
#include "ops/mesh_gather.hpp"
#include "ops/overlap_pairs.hpp"
#include "ops/uniform_field.hpp"

namespace polmd {

template <class Real, int sets, class Order>
void add_spline_kernels(KernelTable& table) {
  using Mesh = MeshView<Real, sets, Order>;
  table.add<Spread<Mesh, SiteSource<Real, sets>>, Spread<Mesh, Dipoles<Real, sets>>,
            GatherField<Mesh, FirstResidual<Real, sets>>, GatherField<Mesh, Advance<Real, sets>>,
            GatherLoads<Mesh, false>, GatherLoads<Mesh, true>>();
}

template <class Screening, int sets>
void add_permanent_pair_kernels(KernelTable& table) {
  table.add<ResidualPairs<Screening, sets>, MultipoleForces<Screening, sets, false>,
            MultipoleForces<Screening, sets, true>>();
}

template <class Screening, int sets>
void add_pair_kernels(KernelTable& table) {
  add_permanent_pair_kernels<Screening, sets>(table);
  table.add<Precondition<Screening, sets>, ApplyPairs<Screening, sets>>();
}

template <class Real, int sets>
void add_multipole_kernels(KernelTable& table) {
  add_pair_kernels<Screening<Real, TholeDamping>, sets>(table);
  table.add<PlaceMultipoles<Real, sets>, TransferLoads<Real, sets, false>,
            TransferLoads<Real, sets, true>>();
  table.add<FirstResidual<Real, sets>, Advance<Real, sets>, Peek<Real, sets>>();
  table.add<NextOrder<Real, sets>, ComposeSources<Real, sets>, SeriesWork<Real, sets>>();
  table.add<SumCellDipole<Padded<SiteSource<Real, sets>>>,
            SumCellDipole<Padded<Dipoles<Real, sets>>>, UniformLoads<Real, sets>>();
  table.add<FourierTransform<Real, sets>, TabulateInfluence<Real, sets>,
            Convolve<Real, sets, false>, Convolve<Real, sets, true>, MeasureSpectrum<Real, sets>>();
  add_spline_kernels<Real, sets, UsualOrder>(table);
  add_spline_kernels<Real, sets, AnyOrder>(table);
}

template <class Real>
void add_electrostatic_kernels(KernelTable& table) {
  table.add<UpdateGeometry<Real>, PlaceOnMesh<Real>>();
  add_multipole_kernels<Real, 1>(table);
  add_multipole_kernels<Real, 2>(table);
}

}  // namespace polmd
