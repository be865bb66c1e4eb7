#include "device/loader.hpp"

#include <dlfcn.h>

#include <stdexcept>

#include "device/budgeted_device.hpp"
#include "device/module.hpp"

namespace polmd {
namespace {

/// The module stays loaded until the process ends. Null if it cannot be loaded; see dlerror.
void* load_symbol(const std::string& module, const char* symbol, int scope) {
  void* library = dlopen(("libpolmd-" + module + ".so").c_str(), RTLD_NOW | scope);
  return library == nullptr ? nullptr : dlsym(library, symbol);
}

const Module* load(const std::string& name) {
  return static_cast<const Module*>(load_symbol(name, "polmd_module", RTLD_LOCAL));
}

/// The instruction sets of this processor, best first. The levels are those of cpu/CMakeLists.txt.
std::vector<std::string> instruction_sets() {
  std::vector<std::string> sets;
#ifdef __x86_64__
  if (__builtin_cpu_supports("x86-64-v4")) sets.emplace_back("avx512");
  if (__builtin_cpu_supports("x86-64-v3")) sets.emplace_back("avx2");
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

std::unique_ptr<Network> open_mpi() {
  // Open MPI's own plug-ins may need the symbols of its library.
  void* opener = load_symbol("mpi", "polmd_open_network", RTLD_GLOBAL);
  if (opener == nullptr) {
    throw std::runtime_error(
        std::string(
            "there are several ranks, but the MPI module is not built or cannot be loaded (") +
        dlerror() + ")");
  }
  return std::unique_ptr<Network>(reinterpret_cast<decltype(&polmd_open_network)>(opener)());
}

}  // namespace polmd
