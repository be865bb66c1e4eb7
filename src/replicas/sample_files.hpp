// What a leg of a free-energy calculation stores: states.csv, and energies.csv in the folder of
// each replica. doc/free-energy.md defines both.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "io/journal.hpp"
#include "replicas/set_plan.hpp"
#include "statistics/free_energies.hpp"

namespace polmd {

struct StoredStates {
  std::vector<ReplicaState> states;
  std::optional<double> pressure = {};  ///< atm; none at constant volume
  std::string model = {};               ///< a checksum of all else that the energies depend on
  double equilibration = 0;             ///< ps
};

bool has_states(const std::filesystem::path& folder);
StoredStates read_states(const std::filesystem::path& folder);

/// Throws an `InputError` if the folder holds samples of other states, which must not be mixed
/// with the new ones.
void store_states(const SetPlan& plan, Journal& journal);

/// A line of energies.csv. The time is in ps.
std::string sample_row(double time, std::span<const double> reduced_potentials);
Addition sample_addition(const SetPlan& plan, int replica, std::string rows);

/// The samples of a replica after the equilibration, also while a job is writing more.
struct Samples {
  std::vector<double> times;  ///< ps
  Window reduced_potentials;
};
Samples read_samples(const std::filesystem::path& folder, const StoredStates& stored, int replica);

}  // namespace polmd
