#pragma once

#include "device/loader.hpp"

namespace polmd {

struct Module {
  std::unique_ptr<Device> (*open)(const DeviceSettings&);
  GpuSurvey (*survey)();  ///< null in a CPU module
};

}  // namespace polmd

/// The one symbol that a back end exports. Hiding the rest keeps code that was compiled for one
/// instruction set from being called under another.
extern "C" __attribute__((visibility("default"))) const polmd::Module polmd_module;
