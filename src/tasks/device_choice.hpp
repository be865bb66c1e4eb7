#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>

#include "device/device.hpp"
#include "model/input.hpp"

namespace polmd {

enum class DeviceKind : std::uint8_t { automatic, cpu, gpu };

struct DeviceRequest {
  DeviceKind kind = DeviceKind::automatic;
  std::optional<std::int64_t> gpu = {};      ///< else CUDA_DEVICE, else CUDA-DEVICE, else 0
  std::optional<std::int64_t> threads = {};  ///< else OPENMP-THREADS, else OpenMP's choice
  Launching launching = Launching::graph;
  int gpus_to_skip = 0;  ///< from that GPU on, round those that are visible
};

/// "auto", "cpu", "gpu" or "gpu:N"; empty for any other text.
std::optional<DeviceRequest> parse_device(std::string_view text);

/// 0 if neither the request nor the keywords name a number.
int requested_threads(const DeviceRequest& request, const Keywords& keywords);

/// Whether this many force evaluations repay the start of a GPU.
bool gpu_pays(int atom_count, double evaluations);

using DeviceOpener = std::function<std::unique_ptr<Device>()>;

struct ChosenDevice {
  std::unique_ptr<Device> device;
  std::string_view reason = {};  ///< why an automatic choice fell on the CPU
  bool is_gpu = false;
  DeviceOpener open_another = {};  ///< on the same hardware, for another thread
};

/// Starts the CUDA driver only if a GPU is asked for or would pay.
ChosenDevice choose_device(const DeviceRequest& request, const Input& input, double evaluations);

}  // namespace polmd
