#include "cli/progress_meter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "cli/output.hpp"

namespace polmd::cli {
namespace {

// In seconds.
constexpr double first_bar = 1, bar_interval = 0.1;
constexpr double first_line = 30, longest_line_interval = 600;

std::string bar(const Work& work, std::int64_t done) {
  if (work.total == 0) return "";
  constexpr int width = 20;
  const double part = std::min(1.0, static_cast<double>(done) / static_cast<double>(work.total));
  return fmt::format("[{:.<{}}] ", std::string(std::lround(width * part), '#'), width);
}

}  // namespace

ProgressMeter::ProgressMeter(Work work)
    : work_(std::move(work)),
      on_terminal_(has_status_line()),
      next_second_(on_terminal_ ? first_bar : first_line) {}

ProgressMeter::~ProgressMeter() {
  erase_status_line();
}

void ProgressMeter::update(std::int64_t done, std::string_view note) {
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - began_;
  const double seconds = elapsed.count();
  if (seconds < next_second_) return;
  std::string text = progress_text(work_, done, seconds);
  if (!note.empty()) text.append("; ").append(note);
  if (on_terminal_) {
    show_status_line(" " + bar(work_, done) + text);
    next_second_ = seconds + bar_interval;
  } else {
    print_aside(" Progress: " + text);
    next_second_ = seconds + std::min(seconds, longest_line_interval);
  }
}

}  // namespace polmd::cli
