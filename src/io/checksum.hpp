#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <vector>

namespace polmd {

static_assert(std::endian::native == std::endian::little, "binary files are little-endian");

template <class T>
std::string_view bytes_of(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

/// Tells bytes that were damaged or replaced, at about the speed of memory. It does not depend on
/// how they are split among calls. Checkpoints store it, so it must never change.
class Checksum {
 public:
  Checksum& add(std::string_view bytes) {
    for (; !bytes.empty() && length_ % 8 != 0; bytes.remove_prefix(1)) add_byte(bytes.front());
    std::uint64_t state = state_;
    length_ += bytes.size() / 8 * 8;
    for (std::uint64_t word = 0; bytes.size() >= 8; bytes.remove_prefix(8)) {
      std::memcpy(&word, bytes.data(), 8);
      state = mix(state, word);
    }
    state_ = state;
    for (const char byte : bytes) add_byte(byte);
    return *this;
  }

  std::uint64_t value() const { return mix(mix(state_, partial_word_), length_); }

 private:
  static std::uint64_t mix(std::uint64_t state, std::uint64_t word) {
    return std::rotl((state ^ word) * 0x9e3779b97f4a7c15, 31);
  }

  void add_byte(char byte) {
    partial_word_ |= std::uint64_t{static_cast<unsigned char>(byte)} << 8 * (length_ % 8);
    if (++length_ % 8 != 0) return;
    state_ = mix(state_, partial_word_);
    partial_word_ = 0;
  }

  std::uint64_t state_ = 1;
  std::uint64_t partial_word_ = 0;
  std::uint64_t length_ = 0;
};

}  // namespace polmd
