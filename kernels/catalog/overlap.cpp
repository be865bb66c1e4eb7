#include "catalog/electrostatics.hpp"

namespace polmd {

void add_overlap_kernels(KernelTable& table) {
  add_overlap_kernels<float>(table);
  add_overlap_kernels<double>(table);
  table.add<MoveCharges, FluxGradient<false>, FluxGradient<true>>();
  table.add<AlternateField, SumCellDipole<double>, UniformPull, WrapIons>();
}

}  // namespace polmd
