#pragma once

#include <cstddef>

#include "device/buffer.hpp"
#include "ops/pair_list.hpp"

namespace polmd {

/// The memory of `Rows`, which grows when a kernel reports a row that did not fit.
template <class Entry>
class RowStore {
 public:
  RowStore(Device& device, int count, int capacity, int length_stride = 1)
      : device_(device), count_(count), lengths_(device, count_ * length_stride), longest_(device) {
    reserve(capacity);
  }

  Rows<Entry> rows() const {
    return {entries_.data(), lengths_.data(), capacity_, longest_.data()};
  }

  bool grow() {
    const int longest = longest_.download();
    if (longest <= capacity_) return false;
    reserve(longest + longest / 4);
    return true;
  }

 private:
  void reserve(int capacity) {
    capacity_ = (capacity + row_granule - 1) / row_granule * row_granule;
    entries_ = {};  // the old and the new need not fit together
    entries_ = Buffer<Entry>(device_, count_ * capacity_);
  }

  Device& device_;
  std::size_t count_;
  Buffer<Entry> entries_;
  Buffer<int> lengths_;
  Scalar<int> longest_;
  int capacity_ = 0;
};

}  // namespace polmd
