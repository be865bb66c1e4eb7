#pragma once

#include <condition_variable>
#include <cstdint>
#include <mutex>

namespace polmd {

/// Lets more replicas than there are cores take turns on them, in the order in which they ask.
class Cores {
 public:
  explicit Cores(int count) : free_(count) {}

  /// Waits for some cores, and holds them. A turn on none never waits.
  class Turn {
   public:
    Turn(Cores& cores, int count) : cores_(cores), count_(count) {
      if (count == 0) return;
      std::unique_lock lock(cores.mutex_);
      const std::int64_t ticket = cores.tickets_++;
      cores.changed_.wait(lock, [&] { return cores.served_ == ticket && cores.free_ >= count; });
      ++cores.served_;
      cores.free_ -= count;
      cores.changed_.notify_all();
    }
    ~Turn() {
      const std::scoped_lock lock(cores_.mutex_);
      cores_.free_ += count_;
      cores_.changed_.notify_all();
    }
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;

   private:
    Cores& cores_;
    int count_;
  };

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  int free_;
  std::int64_t tickets_ = 0, served_ = 0;
};

}  // namespace polmd
