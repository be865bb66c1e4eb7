#include "catalog/catalog.hpp"
#include "launch.hpp"
#include "launch_algorithms.hpp"
#include "launch_pruning.hpp"
#include "ops/list_placing.hpp"

namespace polmd {

void add_list_kernels(KernelTable& table) {
  table.add<BinClusters, SortByKey, SizeClusters, ExclusiveSum, FillSlots, BuildRows>();
  table.add<PlaceAndCheck<float>, PlaceSites<float>, PruneList<float>>();
  table.add<PlaceAndCheck<double>, PlaceSites<double>, PruneList<double>>();
}

}  // namespace polmd
