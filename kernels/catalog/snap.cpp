#include "ops/snap.hpp"
#include "launch_pairs.hpp"
#include "launch_tiles.hpp"

#include "catalog/catalog.hpp"
#include "ops/zbl.hpp"

namespace polmd {

void add_snap_kernels(KernelTable& table) {
  table.add<SnapAtoms<float>, SnapAtoms<double>, CollectSnap>();
  table.add<ZblPairs<float>, ZblPairs<double>>();
}

}  // namespace polmd
