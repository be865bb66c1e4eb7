// What ends a run from outside: signals, and the limit on its wall time.
#pragma once

#include <chrono>
#include <csignal>
#include <optional>

#include "tasks/dynamic.hpp"

namespace polmd::cli {

/// As in "stopped by a signal".
const char* cause_of(Ending ending);

class Stops {
 public:
  /// Holds SIGTERM and SIGINT back for good, in this thread and all that start after it. The hours
  /// count from now.
  explicit Stops(std::optional<double> hours);

  /// Whether to stop now, rather than work for this many more seconds.
  Ending due(double seconds) const;

 private:
  std::optional<double> hours_;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  sigset_t signals_{};
};

}  // namespace polmd::cli
