#pragma once

#include <cstddef>

#include "device/kernel_table.hpp"

namespace polmd {

/// Every allocation has this many spare bytes, so that a short table can be loaded as whole
/// vectors.
inline constexpr std::size_t readable_beyond = 128;

struct Backend {
  int threads = 1;
};

/// The CPU runs each launch at once, so there is nothing to say about where it goes.
struct Queue {};

}  // namespace polmd
