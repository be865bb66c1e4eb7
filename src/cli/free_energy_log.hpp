// The results that `engine free-energy` prints and records.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "replicas/free_energy_results.hpp"
#include "replicas/replica_job.hpp"

namespace polmd::cli {

/// "Liquid Leg" for "liquid".
std::string leg_title(const std::string& name);

/// The results of a job that this process has not run.
void report_stored_legs(const std::vector<LegResult>& legs);

/// From all samples that the legs have stored, those of earlier runs included.
void report_free_energies(std::span<const SetPlan> legs, std::span<const SetSummary> summaries);

}  // namespace polmd::cli
