#include "catalog/catalog.hpp"
#include "launch.hpp"

namespace polmd {

void add_valence_kernels(KernelTable& table) {
  table.add<>();
}

}  // namespace polmd
