#include "catalog/catalog.hpp"
#include "launch.hpp"

namespace polmd {

void add_dynamics_kernels(KernelTable& table) {
  table.add<>();
}

}  // namespace polmd
