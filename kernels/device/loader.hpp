// Opens the back ends and MPI. Each is a module, loaded only when it is chosen.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "device/device.hpp"
#include "device/network.hpp"

namespace polmd {

struct Gpu {
  std::string name;
  int compute_capability = 0;  ///< 90 for 9.0
  std::size_t memory = 0;      ///< bytes
};

struct GpuSurvey {
  std::vector<Gpu> gpus;
  std::string why_none;    ///< such as "there is no CUDA driver"
  int driver_version = 0;  ///< 13000 for CUDA 13.0
  int runtime_version = 0;
  int least_compute_capability = 0;  ///< for which this build has code
};

/// Starts the CUDA driver, which takes a good part of a second where there is one.
GpuSurvey survey_gpus();

std::unique_ptr<Device> open_gpu(const DeviceSettings& settings);

/// With the widest vectors that this processor and this build have.
std::unique_ptr<Device> open_cpu(const DeviceSettings& settings);

/// Starts MPI, which a process can do only once.
std::unique_ptr<Network> open_mpi();

}  // namespace polmd
