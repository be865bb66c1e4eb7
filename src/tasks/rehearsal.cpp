#include "tasks/rehearsal.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cstring>
#include <limits>
#include <memory>
#include <new>
#include <string>
#include <unordered_map>

#include "dynamics/simulation.hpp"
#include "forces/mapped.hpp"

namespace polmd {
namespace {

/// Counts memory and runs nothing. Pages that nobody writes to, as in the lists, cost nothing.
class IdleDevice final : public Device {
 public:
  std::size_t peak() const { return peak_; }

  std::string description() const override { return "no device"; }
  std::size_t available_memory() const override { return std::numeric_limits<std::size_t>::max(); }
  Profile take_profile() override { return {}; }

  void* allocate(std::size_t bytes) override {
    void* memory = mmap(nullptr, bytes + 1, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED) throw std::bad_alloc();
    sizes_[memory] = bytes;
    used_ += bytes;
    peak_ = std::max(peak_, used_);
    return memory;
  }

  void release(void* memory) noexcept override {
    const std::size_t bytes = sizes_.extract(memory).mapped();
    used_ -= bytes;
    munmap(memory, bytes + 1);
  }

  void copy(void* to, const void* from, std::size_t bytes) override {
    if (bytes > 0) std::memcpy(to, from, bytes);
  }

  std::unique_ptr<Executable> compile(const Program& /*program*/) override {
    struct Nothing final : Executable {
      void run() override {}
    };
    return std::make_unique<Nothing>();
  }

 private:
  std::size_t used_ = 0, peak_ = 0;
  std::unordered_map<void*, std::size_t> sizes_;
};

}  // namespace

std::size_t memory_needed(const System& system, const Configuration& configuration,
                          const Scheme& scheme, Precision precision) {
  IdleDevice device;
  const std::vector<Vec3d> at_rest(configuration.positions.size());
  const Simulation simulation(device, system, configuration, at_rest, scheme, precision);
  return device.peak();
}

std::vector<Term> terms_of(const System& system, const Configuration& configuration) {
  IdleDevice device;
  const ForceField force_field(device, system, configuration, {.precision = Precision::mixed});
  return mapped(force_field.breakdown(), [](const TermEnergy& part) { return part.term; });
}

}  // namespace polmd
