// What the command line asks of a run of dynamics.
#pragma once

#include <vector>

#include "cli/command.hpp"
#include "tasks/dynamic_plan.hpp"

namespace polmd::cli {

/// The options that `run_request_of` reads, then more.
std::vector<Option> with_run_options(const std::vector<Option>& more);

/// From those options, or from the answers to Tinker's prompts.
RunRequest run_request_of(const Arguments& arguments);

}  // namespace polmd::cli
