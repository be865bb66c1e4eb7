#pragma once

#include <cstdint>

#include "physics/portable.hpp"

namespace polmd {

/// Sets a flag in device memory at its place in a program.
struct SetFlag {
  static constexpr const char* stage = "flags";
  static constexpr int count = 1;
  std::int64_t* flag;
  bool value;

  POLMD_INLINE void operator()(int /*item*/) const { *flag = value ? 1 : 0; }
};

}  // namespace polmd
