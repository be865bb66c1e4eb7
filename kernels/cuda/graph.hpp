#pragma once

#include <memory>

#include "cuda/backend.hpp"
#include "device/device.hpp"

namespace polmd {

/// A program as one CUDA graph, whose loops and conditions the GPU decides by itself.
std::unique_ptr<Executable> make_graph(const Program& program, const KernelTable& kernels,
                                       Backend& backend, cudaStream_t stream, Launching launching);

}  // namespace polmd
