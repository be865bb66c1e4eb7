#include "catalog/electrostatics.hpp"

namespace polmd {

void add_double_electrostatic_kernels(KernelTable& table) {
  add_electrostatic_kernels<double>(table);
}

}  // namespace polmd
