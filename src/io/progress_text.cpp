#include "io/progress_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace polmd {

std::string duration_text(double seconds) {
  const double minutes = std::round(seconds / 60);
  const double hours = std::round(seconds / 3600);
  if (seconds < 99.5) return fmt::format("{:.0f} s", seconds);
  if (minutes < 60) return fmt::format("{:.0f} min", minutes);
  if (hours < 48) {
    return fmt::format("{:.0f} h {:02.0f} min", std::floor(minutes / 60), std::fmod(minutes, 60));
  }
  return fmt::format("{:.0f} d {:02.0f} h", std::floor(hours / 24), std::fmod(hours, 24));
}

std::string progress_text(const Work& work, std::int64_t done, double seconds) {
  if (work.total == 0) return fmt::format("{} {} in {}", done, work.unit, duration_text(seconds));
  const auto finished = static_cast<double>(std::min(done, work.total));
  const auto total = static_cast<double>(work.total);
  std::string text =
      fmt::format("{:.0f}% of {} {}", std::floor(100 * finished / total), work.total, work.unit);
  if (done == 0) return text;
  const double rate = finished / seconds;
  if (const double speed = 86400 * rate * work.nanoseconds_per_unit; speed > 0) {
    text += fmt::format(", {:.{}f} ns/day", speed, speed < 1 ? 3 : speed < 100 ? 1 : 0);
  }
  return fmt::format("{}, {} left", text, duration_text((total - finished) / rate));
}

}  // namespace polmd
