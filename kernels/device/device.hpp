// All that the engine knows of a back end.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <map>
#include <memory>
#include <string>

#include "device/program.hpp"

namespace polmd {

/// How a GPU runs a program. All ways give the same bits.
enum class Launching : std::uint8_t {
  graph,     ///< one CUDA graph, with no host synchronisation
  chain,     ///< the same without parallel branches, which is faster where many share a GPU
  plain,     ///< kernel by kernel, for debuggers and sanitizers
  profiled,  ///< kernel by kernel, each one timed
};

struct DeviceSettings {
  int index = 0;    ///< which GPU
  int threads = 0;  ///< on the CPU; 0 leaves the choice to OpenMP
  Launching launching = Launching::graph;
  std::size_t memory_limit = std::numeric_limits<std::size_t>::max();  ///< bytes
};

struct StageTime {
  double seconds = 0;
  std::int64_t launches = 0;

  void add(double launch_seconds) {
    seconds += launch_seconds;
    ++launches;
  }
};
using Profile = std::map<std::string, StageTime>;

/// A program made ready for one device, which must outlive it.
class Executable {
 public:
  virtual ~Executable() = default;

  /// Queues one run after all earlier work, and may return before it ends.
  virtual void run() = 0;
};

class Device {
 public:
  virtual ~Device() = default;

  /// For the log, such as "GPU 0, NVIDIA H100 80GB HBM3" or "CPU, AVX2, 8 threads".
  virtual std::string description() const = 0;

  /// Whether the host can read its memory directly.
  virtual bool is_host() const { return false; }

  /// The bytes that can still be allocated.
  virtual std::size_t available_memory() const = 0;

  /// Zeroed memory, aligned for any kernel.
  virtual void* allocate(std::size_t bytes) = 0;
  virtual void release(void* memory) noexcept = 0;

  /// Copies within the device, or to or from the host, after all queued work. The host's side is
  /// complete on return.
  virtual void copy(void* to, const void* from, std::size_t bytes) = 0;

  virtual std::unique_ptr<Executable> compile(const Program& program) = 0;

  /// The time by stage since the last call; empty unless launching is `profiled`.
  virtual Profile take_profile() = 0;
};

}  // namespace polmd
