#pragma once

#include <cstddef>
#include <cstdint>

#include "device/buffer.hpp"
#include "ops/pair_list.hpp"

namespace polmd {

/// The memory of `Rows`, which grows when a kernel reports a row that did not fit.
class RowStore {
 public:
  RowStore(Device& device, int count, int capacity)
      : device_(device), lengths_(device, count), longest_(device) {
    reserve(capacity);
  }

  Rows rows() const { return {entries_.data(), lengths_.data(), capacity_, longest_.data()}; }

  bool grow() {
    const int longest = longest_.download();
    if (longest <= capacity_) return false;
    reserve(longest + longest / 8);
    return true;
  }

 private:
  void reserve(int capacity) {
    constexpr int sector = 8;  // rows start on 32-byte boundaries
    capacity_ = (capacity + sector - 1) / sector * sector;
    entries_ = {};  // the old and the new need not fit together
    entries_ = Buffer<std::uint32_t>(device_, lengths_.size() * capacity_);
  }

  Device& device_;
  Buffer<std::uint32_t> entries_;
  Buffer<int> lengths_;
  Scalar<int> longest_;
  int capacity_ = 0;
};

}  // namespace polmd
