#pragma once

#include <cstddef>
#include <vector>

#include "device/buffer.hpp"

namespace polmd {

/// A second copy, on the same device, of memory that may have to be put back.
class Backup {
 public:
  Backup(Device& device, const std::vector<Region>& regions) : device_(device) {
    for (const Region& region : regions) parts_.push_back({region, {device, region.bytes}});
  }

  void save() {
    for (const auto& [region, copy] : parts_) device_.copy(copy.data(), region.data, region.bytes);
  }

  void restore() {
    for (const auto& [region, copy] : parts_) device_.copy(region.data, copy.data(), region.bytes);
  }

 private:
  struct Part {
    Region region;
    Buffer<std::byte> copy;
  };

  Device& device_;
  std::vector<Part> parts_;
};

}  // namespace polmd
