#include "ops/valence.hpp"
#include "catalog/catalog.hpp"
#include "launch.hpp"

namespace polmd {

void add_valence_kernels(KernelTable& table) {
  table.add<ValenceGradient, ValenceTotals>();
}

}  // namespace polmd
