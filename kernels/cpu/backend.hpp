#pragma once

#include "device/kernel_table.hpp"

namespace polmd {

struct Backend {
  int threads = 1;
};

/// The CPU runs each launch at once, so there is nothing to say about where it goes.
struct Queue {};

}  // namespace polmd
