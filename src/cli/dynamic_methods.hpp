// The methods of a run in words, for its log.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "tasks/dynamic_plan.hpp"

namespace polmd::cli {

/// Labels with their values.
std::vector<std::pair<std::string, std::string>> describe_methods(const RunPlan& plan);

}  // namespace polmd::cli
