// What a launcher such as mpirun or srun has given this process.
#pragma once

#include <memory>

#include "device/network.hpp"

namespace polmd {

/// Null unless there are other ranks. Throws if there are, and MPI cannot be loaded.
std::unique_ptr<Network> open_network();

/// OMP_NUM_THREADS, else this rank's share of the cores that it may run on.
int usable_cores(const Placement& placement);

}  // namespace polmd
