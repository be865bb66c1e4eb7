#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <stdexcept>
#include <type_traits>
#include <vector>

#include "device/device.hpp"

namespace polmd {

/// A stretch of device memory that something else owns.
struct Region {
  void* data;
  std::size_t bytes;
};

/// An array in the memory of a device, which must outlive it. It starts as zero bytes.
template <class T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  Buffer() = default;
  Buffer(Device& device, std::size_t size)
      : data_(static_cast<T*>(device.allocate(size * sizeof(T))), Release{&device}), size_(size) {}
  Buffer(Device& device, const std::vector<T>& values) : Buffer(device, values.size()) {
    upload(values);
  }

  T* data() const { return data_.get(); }
  std::size_t size() const { return size_; }
  Region region() const { return {data(), size_ * sizeof(T)}; }

  void upload(std::span<const T> values) {
    if (values.size() != size_) throw std::logic_error("upload to a buffer of another size");
    device().copy(data(), values.data(), values.size_bytes());
  }

  std::vector<T> download() const {
    std::vector<T> values(size_);
    device().copy(values.data(), data(), size_ * sizeof(T));
    return values;
  }

 private:
  struct Release {
    Device* device;
    void operator()(T* memory) const { device->release(memory); }
  };

  Device& device() const { return *data_.get_deleter().device; }

  std::unique_ptr<T, Release> data_{nullptr, Release{nullptr}};
  std::size_t size_ = 0;
};

/// One value in the memory of a device.
template <class T>
class Scalar {
 public:
  explicit Scalar(Device& device, const T& value = T{}) : buffer_(device, std::vector<T>{value}) {}

  T* data() const { return buffer_.data(); }
  Region region() const { return buffer_.region(); }
  void upload(const T& value) { buffer_.upload({&value, 1}); }
  T download() const { return buffer_.download().front(); }

 private:
  Buffer<T> buffer_;
};

}  // namespace polmd
