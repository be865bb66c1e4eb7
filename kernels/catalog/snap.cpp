#include "ops/snap.hpp"
#include "launch_pairs.hpp"
#include "launch_tiles.hpp"

#include "catalog/catalog.hpp"
#include "ops/zbl.hpp"

namespace polmd {

void add_snap_kernels(KernelTable& table) {
  table.add<SnapAtoms<float>, SnapAtoms<double>, CollectSnap>();
  table.add<RadialPairs<ZblLaw<float>, false>, RadialPairs<ZblLaw<float>, true>>();
  table.add<RadialPairs<ZblLaw<double>, false>, RadialPairs<ZblLaw<double>, true>>();
}

}  // namespace polmd
