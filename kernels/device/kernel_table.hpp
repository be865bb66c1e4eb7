// How a back end finds its code for the kernels that a program names.
#pragma once

#include <functional>
#include <stdexcept>
#include <string>
#include <typeindex>
#include <unordered_map>

#include "device/program.hpp"

namespace polmd {

/// Each back end defines both: what its launches share, and where one launch goes.
struct Backend;
struct Queue;

/// One kernel with its arguments and its scratch memory, ready to run many times.
using Launcher = std::function<void(const Queue&)>;

class KernelTable {
 public:
  /// Registers kernels with the back end's `make_launcher`, which its "launch.hpp" declares.
  template <class... Kernels>
  void add() {
    (makers_.emplace(typeid(Kernels), &make<Kernels>), ...);
  }

  Launcher launcher(const Program::Launch& launch, Backend& backend) const {
    const auto found = makers_.find(launch.type);
    if (found == makers_.end()) {
      throw std::logic_error(std::string("kernel missing from the catalog: ") + launch.type.name());
    }
    return found->second(launch.kernel.get(), backend);
  }

 private:
  template <class Kernel>
  static Launcher make(const void* kernel, Backend& backend) {
    return make_launcher(*static_cast<const Kernel*>(kernel), backend);
  }

  std::unordered_map<std::type_index, Launcher (*)(const void*, Backend&)> makers_;
};

}  // namespace polmd
