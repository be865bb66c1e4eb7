// How far long work has come, in words.
#pragma once

#include <cstdint>
#include <string>

namespace polmd {

struct Work {
  std::string unit;                 ///< in the plural, such as "steps"
  std::int64_t total = 0;           ///< that this run will do; 0 if unknown
  double nanoseconds_per_unit = 0;  ///< of simulated time, over all replicas; 0 for no ns/day
};

/// "40 s", "12 min", "3 h 05 min" or "2 d 04 h".
std::string duration_text(double seconds);

/// "25% of 4000 steps, 234 ns/day, 12 min left", or without a total "1000 steps in 4 min".
std::string progress_text(const Work& work, std::int64_t done, double seconds);

}  // namespace polmd
