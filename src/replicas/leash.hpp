#pragma once

#include <algorithm>
#include <condition_variable>
#include <cstdint>
#include <map>
#include <mutex>

namespace polmd {

/// Keeps replicas that share hardware abreast. A GPU does not share itself out evenly, and a result
/// is no better than its least sampled window.
class Leash {
 public:
  static constexpr std::int64_t length = 500;  ///< steps

  void join(int replica) { keep_pace(replica, 0); }

  /// Waits while these steps are over the length ahead of the slowest replica that has not left.
  void keep_pace(int replica, std::int64_t steps) {
    std::unique_lock lock(mutex_);
    steps_[replica] = steps;
    changed_.notify_all();
    changed_.wait(lock, [&] {
      return std::ranges::all_of(steps_,
                                 [&](const auto& other) { return steps - other.second <= length; });
    });
  }

  void leave(int replica) {
    const std::scoped_lock lock(mutex_);
    steps_.erase(replica);
    changed_.notify_all();
  }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  std::map<int, std::int64_t> steps_;
};

}  // namespace polmd
