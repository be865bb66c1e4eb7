#include "device/loader.hpp"

#include <dlfcn.h>

#include <stdexcept>
#include <utility>

#include "device/budgeted_device.hpp"
#include "device/module.hpp"

namespace polmd {
namespace {

/// The module stays loaded until the process ends. Null if it cannot be loaded; see dlerror.
const Module* load(const std::string& name) {
  void* library = dlopen(("libpolmd-" + name + ".so").c_str(), RTLD_NOW | RTLD_LOCAL);
  return library == nullptr ? nullptr : static_cast<const Module*>(dlsym(library, "polmd_module"));
}

/// The instruction sets of this processor, best first.
std::vector<std::string> instruction_sets() {
  std::vector<std::string> sets;
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw") &&
      __builtin_cpu_supports("avx512vl")) {
    sets.emplace_back("avx512");
  }
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) sets.emplace_back("avx2");
#endif
  sets.emplace_back("baseline");
  return sets;
}

std::unique_ptr<Device> open(const Module& module, const DeviceSettings& settings) {
  return std::make_unique<BudgetedDevice>(module.open(settings), settings.memory_limit);
}

std::string no_cuda_module() {
  return std::string("the CUDA back end is not built or cannot be loaded (") + dlerror() + ")";
}

}  // namespace

GpuSurvey survey_gpus() {
  if (const Module* cuda = load("cuda")) return cuda->survey();
  return {.gpus = {}, .why_none = no_cuda_module()};
}

std::unique_ptr<Device> open_gpu(const DeviceSettings& settings) {
  if (const Module* cuda = load("cuda")) return open(*cuda, settings);
  throw std::runtime_error(no_cuda_module());
}

std::unique_ptr<Device> open_cpu(const DeviceSettings& settings) {
  for (const std::string& set : instruction_sets()) {
    if (const Module* cpu = load("cpu-" + set)) return open(*cpu, settings);
  }
  throw std::runtime_error(std::string("no CPU back end can be loaded (") + dlerror() + ")");
}

}  // namespace polmd
