#pragma once

#include <algorithm>
#include <functional>
#include <type_traits>
#include <vector>

namespace polmd {

/// What a function or a member makes of each value: a table of the model in a kernel's form.
template <class Value, class Function>
auto mapped(const std::vector<Value>& values, Function function) {
  std::vector<std::decay_t<std::invoke_result_t<Function, const Value&>>> results(values.size());
  std::ranges::transform(values, results.begin(), function);
  return results;
}

}  // namespace polmd
