#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <stdexcept>
#include <string>
#include <unordered_map>
#include <utility>

#include "device/device.hpp"

namespace polmd {

/// Keeps a device within its memory. A request that does not fit is only counted, so that set-up
/// runs to its end and the refusal, at the first program, can say how much the whole system needs.
class BudgetedDevice final : public Device {
 public:
  BudgetedDevice(std::unique_ptr<Device> device, std::size_t limit)
      : device_(std::move(device)), budget_(std::min(limit, device_->available_memory())) {}

  std::string description() const override { return device_->description(); }
  bool is_host() const override { return device_->is_host(); }

  std::size_t available_memory() const override { return budget_ - used_; }
  Profile take_profile() override { return device_->take_profile(); }

  void* allocate(std::size_t bytes) override {
    if (bytes > available_memory()) {
      lacking_ += bytes;
      return nullptr;
    }
    void* memory = device_->allocate(bytes);
    sizes_[memory] = bytes;
    used_ += bytes;
    return memory;
  }

  void release(void* memory) noexcept override {
    used_ -= sizes_.extract(memory).mapped();
    if (used_ == 0) lacking_ = 0;
    device_->release(memory);
  }

  void copy(void* to, const void* from, std::size_t bytes) override {
    if (lacking_ == 0) device_->copy(to, from, bytes);
  }

  std::unique_ptr<Executable> compile(const Program& program) override {
    if (lacking_ == 0) return device_->compile(program);
    throw std::runtime_error(
        fmt::format("this system needs {:.3g} GB of memory, but {:.3g} GB are free on {}",
                    gigabytes(used_ + lacking_), gigabytes(budget_), description()));
  }

 private:
  static double gigabytes(std::size_t bytes) { return static_cast<double>(bytes) / 1e9; }

  std::unique_ptr<Device> device_;
  std::size_t budget_, used_ = 0, lacking_ = 0;
  std::unordered_map<void*, std::size_t> sizes_;
};

}  // namespace polmd
