#include <omp.h>
#include <unistd.h>

#include <chrono>
#include <cstring>
#include <new>
#include <utility>

#include "catalog/catalog.hpp"
#include "cpu/backend.hpp"
#include "device/module.hpp"
#include "device/plain_executable.hpp"

namespace polmd {
namespace {

constexpr std::align_val_t alignment{64};

class CpuDevice final : public Device {
 public:
  explicit CpuDevice(const DeviceSettings& settings)
      : backend_{.threads = settings.threads > 0 ? settings.threads : omp_get_max_threads()},
        profiled_(settings.launching == Launching::profiled) {}

  std::string description() const override {
    return "CPU, " POLMD_INSTRUCTION_SET ", " + std::to_string(backend_.threads) +
           (backend_.threads == 1 ? " thread" : " threads");
  }

  bool is_host() const override { return true; }

  std::size_t available_memory() const override {
    return static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  }

  void* allocate(std::size_t bytes) override {
    return std::memset(operator new(bytes + readable_beyond, alignment), 0,
                       bytes + readable_beyond);
  }

  void release(void* memory) noexcept override { operator delete(memory, alignment); }

  void copy(void* to, const void* from, std::size_t bytes) override {
    if (bytes > 0) std::memcpy(to, from, bytes);
  }

  std::unique_ptr<Executable> compile(const Program& program) override {
    return std::make_unique<PlainExecutable>(
        *this, program, [this](const Program::Launch& launch) { return bind(launch); });
  }

  Profile take_profile() override { return std::exchange(profile_, {}); }

 private:
  PlainExecutable::Action bind(const Program::Launch& launch) {
    Launcher launcher = kernels_.launcher(launch, backend_);
    if (!profiled_) return [launcher = std::move(launcher)] { launcher({}); };
    return [this, launcher = std::move(launcher), stage = launch.stage] {
      const auto start = std::chrono::steady_clock::now();
      launcher({});
      const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
      profile_[stage].add(elapsed.count());
    };
  }

  KernelTable kernels_ = all_kernels();
  Backend backend_;
  bool profiled_;
  Profile profile_;
};

std::unique_ptr<Device> open(const DeviceSettings& settings) {
  return std::make_unique<CpuDevice>(settings);
}

}  // namespace
}  // namespace polmd

const polmd::Module polmd_module{.open = polmd::open, .survey = nullptr};
