#include "cli/dynamic_stops.hpp"

namespace polmd::cli {

const char* cause_of(Ending ending) {
  if (ending == Ending::stop_file) return "a stop file";
  return ending == Ending::signal ? "a signal" : "--max-hours";
}

Stops::Stops(std::optional<double> hours) : hours_(hours) {
  sigemptyset(&signals_);
  sigaddset(&signals_, SIGTERM);
  sigaddset(&signals_, SIGINT);
  pthread_sigmask(SIG_BLOCK, &signals_, nullptr);
  // A limit on the size of files then shows as a failed write, as a full disk does.
  std::signal(SIGXFSZ, SIG_IGN);
}

Ending Stops::due(double seconds) const {
  const timespec at_once{};
  if (sigtimedwait(&signals_, nullptr, &at_once) > 0) return Ending::signal;
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - began_;
  return hours_ && elapsed.count() + seconds > 3600 * *hours_ ? Ending::time_limit : Ending::none;
}

}  // namespace polmd::cli
