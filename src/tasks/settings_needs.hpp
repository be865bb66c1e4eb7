// Which keywords act only with some terms or methods.
#pragma once

#include <optional>
#include <string_view>

#include "tasks/dynamic_plan.hpp"

namespace polmd {

/// What a run would need for the keyword to act, such as "a barostat"; empty if it has that.
std::optional<std::string_view> unmet_need(std::string_view name, const Input& input,
                                           const RunPlan& plan);

}  // namespace polmd
