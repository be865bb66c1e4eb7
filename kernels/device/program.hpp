// A description of work, which a device turns into a CUDA graph or into plain launches.
#pragma once

#include <memory>
#include <type_traits>
#include <typeindex>
#include <utility>
#include <variant>
#include <vector>

namespace polmd {

/// Kernels in order, with loops, conditions and independent branches. Whatever changes from one
/// run to the next lives in device memory, so a program is built once and run many times.
///
/// A kernel is a plain struct of device pointers and constants, listed in kernels/catalog, with
///
///     static constexpr const char* stage;  // its line in the profile
///     int count;                           // of items
///     void operator()(int item) const;
///
/// A kernel that sums returns a `Sum` from each item instead. `Sum{}` is the empty sum and
/// `Sum::merge` adds another, in an order that never varies. One thread then calls
/// `void finish(const Sum&) const`, also when there are no items.
class Program {
 public:
  struct Launch {
    std::type_index type;
    const char* stage;
    std::shared_ptr<const void> kernel;
  };
  struct Conditional {
    const int* flag;
    bool repeats;
    std::shared_ptr<const Program> body;
  };
  struct Branches {
    std::vector<Program> programs;
  };
  using Node = std::variant<Launch, Conditional, Branches>;

  template <class Kernel>
  Program& launch(const Kernel& kernel) {
    static_assert(std::is_trivially_copyable_v<Kernel>);
    nodes_.emplace_back(Launch{typeid(Kernel), Kernel::stage, std::make_shared<Kernel>(kernel)});
    return *this;
  }

  Program& then(const Program& next) {
    nodes_.insert(nodes_.end(), next.nodes_.begin(), next.nodes_.end());
    return *this;
  }

  /// Runs the body if the flag, in device memory, is not zero.
  Program& when(const int* flag, Program body) { return conditional(flag, false, std::move(body)); }

  /// Runs the body for as long as the flag, in device memory, is not zero.
  Program& repeat_while(const int* flag, Program body) {
    return conditional(flag, true, std::move(body));
  }

  /// Runs programs that do not depend on each other. The first is the most urgent.
  Program& concurrently(std::vector<Program> programs) {
    std::erase_if(programs, [](const Program& program) { return program.nodes_.empty(); });
    if (programs.size() == 1) return then(programs.front());
    if (!programs.empty()) nodes_.emplace_back(Branches{std::move(programs)});
    return *this;
  }

  const std::vector<Node>& nodes() const { return nodes_; }

 private:
  Program& conditional(const int* flag, bool repeats, Program body) {
    nodes_.emplace_back(Conditional{flag, repeats, std::make_shared<Program>(std::move(body))});
    return *this;
  }

  std::vector<Node> nodes_;
};

}  // namespace polmd
