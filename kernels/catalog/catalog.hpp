// Every kernel, by family. Each back end compiles the files of this folder with its own launch.hpp.
#pragma once

#include "device/kernel_table.hpp"

namespace polmd {

void add_valence_kernels(KernelTable& table);
void add_dynamics_kernels(KernelTable& table);

inline KernelTable all_kernels() {
  KernelTable table;
  add_valence_kernels(table);
  add_dynamics_kernels(table);
  return table;
}

}  // namespace polmd
