#include "ops/charges.hpp"

#include "catalog/catalog.hpp"
#include "launch.hpp"
#include "launch_mesh.hpp"
#include "launch_pairs.hpp"
#include "ops/dispersion.hpp"
#include "ops/mesh_gather.hpp"
#include "ops/van_der_waals.hpp"

namespace polmd {
namespace {

template <class... Laws>
void add_laws(KernelTable& table) {
  table.add<RadialPairs<Laws, false>..., RadialPairs<Laws, true>...>();
}

template <class Real, class... Orders>
void add_charge_meshes(KernelTable& table) {
  table.add<Spread<MeshView<Real, 1, Orders>, PointSource<Real>>...,
            GatherGradient<MeshView<Real, 1, Orders>>...>();
}

template <class Real>
void add_charges(KernelTable& table) {
  add_laws<ChargeLaw<Real, true>, FixedChargeLaw<VanDerWaalsLaw<LennardJones<Real, false>>>,
           FixedChargeLaw<VanDerWaalsLaw<LennardJones<Real, true>>>, DispersionLaw<Real>>(table);
  table.add<SortCharges<Real>>();
  add_charge_meshes<Real, CubicOrder, UsualOrder, AnyOrder>(table);
}

}  // namespace

void add_charge_kernels(KernelTable& table) {
  add_charges<float>(table);
  add_charges<double>(table);
}

}  // namespace polmd
