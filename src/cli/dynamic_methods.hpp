// The methods of a run in words, for its log.
#pragma once

#include <cstdint>

#include "cli/output.hpp"
#include "tasks/dynamic_plan.hpp"

namespace polmd::cli {

/// How long a run of these steps is, and how often it saves.
LabelledValues describe_lengths(const RunPlan& plan, std::int64_t steps);

/// For a run that starts at this total time, in ps.
LabelledValues describe_methods(const RunPlan& plan, double time);

}  // namespace polmd::cli
