#include "ops/totals.hpp"

#include "catalog/catalog.hpp"
#include "launch.hpp"
#include "ops/gradient_sum.hpp"
#include "ops/massless_sites.hpp"
#include "ops/quasi_newton.hpp"

namespace polmd {

void add_totals_kernels(KernelTable& table) {
  table.add<SumTotals, SumGradient>();
  table.add<PlaceMasslessSites, PassOnGradient>();
  table.add<RecursionTurn>();
}

}  // namespace polmd
