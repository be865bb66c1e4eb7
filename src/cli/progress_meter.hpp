#pragma once

#include <chrono>
#include <cstdint>
#include <string_view>

#include "io/progress_text.hpp"

namespace polmd::cli {

/// Shows long work on standard error: as a bar on a terminal, else as a line at growing intervals.
/// Short work shows nothing. The clock starts with the object, and the bar goes with it.
class ProgressMeter {
 public:
  explicit ProgressMeter(Work work);
  ~ProgressMeter();
  ProgressMeter(const ProgressMeter&) = delete;
  ProgressMeter& operator=(const ProgressMeter&) = delete;

  /// Cheap enough to call at each step. Call it between whole lines of output. The note, such as
  /// "equilibrating", follows the figures.
  void update(std::int64_t done, std::string_view note = {});

 private:
  Work work_;
  bool on_terminal_;
  double next_second_;  ///< of the next report
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
};

}  // namespace polmd::cli
