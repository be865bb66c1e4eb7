// Every kernel, by family. Each back end compiles the files of this folder with its own launch.hpp.
#pragma once

#include "device/kernel_table.hpp"

namespace polmd {

void add_valence_kernels(KernelTable& table);
void add_restraint_kernels(KernelTable& table);
void add_dynamics_kernels(KernelTable& table);
void add_list_kernels(KernelTable& table);
void add_snap_kernels(KernelTable& table);
void add_totals_kernels(KernelTable& table);
void add_van_der_waals_kernels(KernelTable& table);
void add_charge_kernels(KernelTable& table);
void add_mixed_electrostatic_kernels(KernelTable& table);
void add_double_electrostatic_kernels(KernelTable& table);
void add_overlap_kernels(KernelTable& table);

inline KernelTable all_kernels() {
  KernelTable table;
  add_valence_kernels(table);
  add_restraint_kernels(table);
  add_dynamics_kernels(table);
  add_list_kernels(table);
  add_snap_kernels(table);
  add_totals_kernels(table);
  add_van_der_waals_kernels(table);
  add_charge_kernels(table);
  add_mixed_electrostatic_kernels(table);
  add_double_electrostatic_kernels(table);
  add_overlap_kernels(table);
  return table;
}

}  // namespace polmd
