#pragma once

#include <functional>
#include <utility>
#include <variant>
#include <vector>

#include "device/device.hpp"

namespace polmd {

/// Runs a program one launch after another, with the host taking the decisions.
class PlainExecutable final : public Executable {
 public:
  using Action = std::function<void()>;
  using Binder = std::function<Action(const Program::Launch&)>;

  PlainExecutable(Device& device, const Program& program, const Binder& bind)
      : device_(device), actions_(translate(program, bind)) {}

  void run() override { run_all(actions_); }

 private:
  static void run_all(const std::vector<Action>& actions) {
    for (const Action& action : actions) action();
  }

  bool is_set(const int* flag) const {
    int value = 0;
    device_.copy(&value, flag, sizeof value);
    return value != 0;
  }

  std::vector<Action> translate(const Program& program, const Binder& bind) const {
    std::vector<Action> actions;
    for (const Program::Node& node : program.nodes()) {
      if (const auto* launch = std::get_if<Program::Launch>(&node)) {
        actions.push_back(bind(*launch));
      } else if (const auto* conditional = std::get_if<Program::Conditional>(&node)) {
        actions.emplace_back([this, flag = conditional->flag, repeats = conditional->repeats,
                              body = translate(*conditional->body, bind)] {
          while (is_set(flag)) {
            run_all(body);
            if (!repeats) break;
          }
        });
      } else {
        for (const Program& branch : std::get<Program::Branches>(node).programs) {
          for (Action& action : translate(branch, bind)) actions.push_back(std::move(action));
        }
      }
    }
    return actions;
  }

  Device& device_;
  std::vector<Action> actions_;
};

}  // namespace polmd
