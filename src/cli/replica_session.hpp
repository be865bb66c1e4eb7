// What `dynamic --replicas` and `free-energy` share: the ranks, the hardware and the log of a job.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "cli/command.hpp"
#include "cli/dynamic_stops.hpp"
#include "cli/json.hpp"
#include "replicas/replica_job.hpp"

namespace polmd::cli {

class ReplicaSession {
 public:
  /// Runs a subcommand on each rank. Only rank 0 prints, and only it throws.
  static void run(const Arguments& arguments, const std::function<void(ReplicaSession&)>& command);

  bool is_first_rank() const { return post_.placement().rank == 0; }

  /// Prints the settings of each set under its title, and runs them all. Sets after the first are
  /// gases, which are left to the CPU if they are small.
  std::vector<SetSummary> run_sets(std::span<const SetPlan> plans,
                                   std::span<const std::string> titles);

 private:
  explicit ReplicaSession(const Arguments& arguments);

  SetHardware open_set(const ReplicaJob& job, const SetPlan& plan, int set);

  const Arguments& arguments_;
  Stops stops_;  ///< before the post, whose threads must not take the signals
  Post post_;
  int cores_ = 1;
};

/// The simulated time of all replicas together.
double nanoseconds_per_day(const SetSummary& summary, const SetPlan& plan);

/// Prints and records why the job has ended early, if it has.
void report_ending(std::span<const SetSummary> summaries);

}  // namespace polmd::cli
