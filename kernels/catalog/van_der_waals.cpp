#include "ops/van_der_waals.hpp"

#include "catalog/catalog.hpp"
#include "launch_pairs.hpp"

namespace polmd {

void add_van_der_waals_kernels(KernelTable& table) {
  table.add<VanDerWaalsPairs<float, false>, VanDerWaalsPairs<float, true>>();
  table.add<VanDerWaalsPairs<double, false>, VanDerWaalsPairs<double, true>>();
}

}  // namespace polmd
