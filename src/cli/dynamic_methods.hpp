// The methods of a run in words, for its log.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "tasks/dynamic_plan.hpp"

namespace polmd::cli {

/// Labels with their values: how long a run of these steps is, and how often it saves.
std::vector<std::pair<std::string, std::string>> describe_lengths(const RunPlan& plan,
                                                                  std::int64_t steps);

/// Labels with their values, for a run that starts at this total time, in ps.
std::vector<std::pair<std::string, std::string>> describe_methods(const RunPlan& plan, double time);

}  // namespace polmd::cli
