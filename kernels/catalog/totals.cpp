#include "ops/totals.hpp"

#include "catalog/catalog.hpp"
#include "launch.hpp"
#include "ops/gradient_sum.hpp"
#include "ops/massless_sites.hpp"

namespace polmd {

void add_totals_kernels(KernelTable& table) {
  table.add<ClearTotals, SumTotals, SumGradient>();
  table.add<PlaceMasslessSites, PassOnGradient>();
}

}  // namespace polmd
