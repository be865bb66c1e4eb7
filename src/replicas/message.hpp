#pragma once

#include <cstddef>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace polmd {

/// Values as bytes, for another thread or rank of the same build. They are taken out in the order
/// in which they were put in.
class Message {
 public:
  explicit Message(std::string bytes = {}) : bytes_(std::move(bytes)) {}

  template <class T>
    requires std::is_trivially_copyable_v<T>
  Message& put(const T& value) {
    bytes_.append(reinterpret_cast<const char*>(&value), sizeof value);
    return *this;
  }

  /// A string or a vector.
  template <class Sequence>
  Message& put_all(const Sequence& values) {
    put(values.size());
    bytes_.append(reinterpret_cast<const char*>(values.data()), values.size() * sizeof values[0]);
    return *this;
  }

  template <class T>
    requires std::is_trivially_copyable_v<T>
  T take() {
    T value{};
    read(&value, sizeof value);
    return value;
  }

  template <class Sequence>
  Sequence take_all() {
    Sequence values;
    values.resize(take<std::size_t>());
    read(values.data(), values.size() * sizeof values[0]);
    return values;
  }

  const std::string& bytes() const { return bytes_; }

 private:
  void read(void* to, std::size_t size) {
    taken_ += bytes_.copy(static_cast<char*>(to), size, taken_);
  }

  std::string bytes_;
  std::size_t taken_ = 0;
};

}  // namespace polmd
