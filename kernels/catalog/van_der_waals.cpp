#include "ops/van_der_waals.hpp"

#include "catalog/catalog.hpp"
#include "launch_pairs.hpp"

namespace polmd {
namespace {

template <class... Potentials>
void add_potentials(KernelTable& table) {
  table.add<RadialPairs<VanDerWaalsLaw<Potentials>, false>...,
            RadialPairs<VanDerWaalsLaw<Potentials>, true>...>();
}

}  // namespace

void add_van_der_waals_kernels(KernelTable& table) {
  add_potentials<Buffered147<float, false>, Buffered147<float, true>, Buffered147<double, false>,
                 Buffered147<double, true>>(table);
  add_potentials<LennardJones<float, false>, LennardJones<float, true>, LennardJones<double, false>,
                 LennardJones<double, true>>(table);
}

}  // namespace polmd
