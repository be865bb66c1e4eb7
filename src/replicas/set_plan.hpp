// A set of replicas: the same atoms in several states, with their files in one folder.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "tasks/dynamic_plan.hpp"

namespace polmd {

/// Far more than a cluster has GPUs; each replica takes a few threads.
inline constexpr int most_replicas = 1000;

struct ReplicaState {
  Lambdas lambdas;
  double temperature = 0;  ///< K; without a thermostat, that of the first velocities

  bool operator==(const ReplicaState&) const = default;
};

/// What makes a set a leg of a free-energy calculation. Its replicas are minimized before their
/// first step, and record their energies in all states.
struct Sampler {
  std::int64_t steps_per_sample = 0;
  double equilibration = 0;  ///< ps, of which the analysis takes no sample
};

struct SetPlan {
  Input input;
  RunPlan run;  ///< which the replicas follow, each with its own temperature and seed
  std::filesystem::path folder;
  std::vector<ReplicaState> states;     ///< one for each replica
  std::int64_t steps_per_exchange = 0;  ///< 0 if the replicas run apart
  std::optional<Sampler> sampler = {};

  int size() const { return static_cast<int>(states.size()); }

  /// (U + PV)/kT in a state, from U in kcal/mol and V in Å³.
  double reduced_potential(int state, double energy, double volume) const;
};

/// BASE.replicas, the folder of the copies or the ladder of a run.
std::filesystem::path replicas_folder(const std::filesystem::path& coordinates);

/// The journal of a set, which is there while a job runs and after it was killed.
std::filesystem::path lock_of_set(const std::filesystem::path& set_folder);

/// Named by the replica's number, from 00.
std::filesystem::path replica_folder(const std::filesystem::path& set_folder, int replica);

/// From the lowest to the highest with equal ratios, which gives a system of constant heat capacity
/// the same chance of exchange all along the ladder.
std::vector<double> temperature_ladder(double lowest, double highest, int count);

/// Throws an `InputError` unless the run keeps one temperature, as `purpose` needs.
void require_constant_temperature(const RunPlan& plan, const std::string& purpose);

}  // namespace polmd
