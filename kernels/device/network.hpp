// All that the engine knows of MPI, which is a module like the back ends.
#pragma once

#include <optional>
#include <string>

namespace polmd {

/// Of a process among those that a launcher started.
struct Placement {
  int rank = 0, ranks = 1;
  int node_rank = 0, node_ranks = 1;  ///< among those of its own machine
};

/// Carries bytes between ranks, in the order in which each sent them. One thread may use it at a
/// time, and the thread that opened it destroys it.
class Network {
 public:
  virtual ~Network() = default;

  virtual Placement placement() const = 0;

  /// Neither waits for the other rank.
  virtual void send(int rank, std::string bytes) = 0;
  virtual std::optional<std::string> receive() = 0;
};

}  // namespace polmd

/// The module's entry point. The caller owns the result.
extern "C" __attribute__((visibility("default"))) polmd::Network* polmd_open_network();
