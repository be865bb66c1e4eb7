#pragma once

#include <memory>
#include <type_traits>

#include "cuda/check.hpp"

namespace polmd {

/// A CUDA handle that is destroyed with its last owner. That cannot fail unless the device already
/// has, which the call that met the failure reports.
template <class Handle>
using Shared = std::shared_ptr<std::remove_pointer_t<Handle>>;

/// A stream that does not wait for the default one. Lower priorities are more urgent.
inline Shared<cudaStream_t> make_stream(int priority) {
  cudaStream_t stream = nullptr;
  check(cudaStreamCreateWithPriority(&stream, cudaStreamNonBlocking, priority), "create a stream");
  return {stream, cudaStreamDestroy};
}

inline Shared<cudaEvent_t> make_event() {
  cudaEvent_t event = nullptr;
  check(cudaEventCreate(&event), "create an event");
  return {event, cudaEventDestroy};
}

}  // namespace polmd
