#include "ops/restraints.hpp"
#include "catalog/catalog.hpp"
#include "launch.hpp"

namespace polmd {

void add_restraint_kernels(KernelTable& table) {
  table.add<RestrainAtoms, MeasureGroups, PullGroups>();
}

}  // namespace polmd
