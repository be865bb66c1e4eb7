// `engine dynamic --replicas`: copies of a run, or a ladder of temperatures.
#pragma once

#include <vector>

#include "cli/command.hpp"

namespace polmd::cli {

/// These options, then those of the replicas.
std::vector<Option> with_replica_options(std::vector<Option> options);

bool asks_for_replicas(const Arguments& arguments);
void run_replicas(const Arguments& arguments);

}  // namespace polmd::cli
