#include "catalog/electrostatics.hpp"

namespace polmd {

void add_mixed_electrostatic_kernels(KernelTable& table) {
  add_electrostatic_kernels<float>(table);
}

}  // namespace polmd
