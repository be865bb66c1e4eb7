// Sets of replicas that run at the same time, each replica on a thread of its own.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <list>
#include <span>
#include <vector>

#include "replicas/replica.hpp"

namespace polmd {

/// Of all ranks together.
struct SetStart {
  std::uint64_t seed = 0;
  double earliest_time = 0, latest_time = 0;  ///< ps
  std::int64_t steps = 0;                     ///< that all replicas are to take
};

struct SetSummary {
  std::vector<ReplicaSummary> replicas;
  std::vector<ExchangeLedger::Tally> tallies = {};  ///< since the first run; on rank 0
  double seconds = 0;  ///< until the last replica has ended, with the set-up and the minimization
};

/// Each rank constructs and runs one, inside `run_on_all_ranks`.
class ReplicaJob {
 public:
  /// Takes all files for this job alone, and mends what a killed one left. The plans must outlive
  /// the job.
  ReplicaJob(Post& post, std::span<const SetPlan> plans);

  const std::vector<SetStart>& starts() const { return starts_; }

  /// The replicas of a set on this rank.
  int local_count(int set) const;

  /// `watch` is called on this thread ten times a second, with the part of its steps that each set
  /// has taken. If a replica fails, the others stop, and its failure is then thrown.
  std::vector<SetSummary> run(std::span<const SetHardware> hardware, int cores,
                              const ReplicaHooks& hooks,
                              const std::function<void(const std::vector<double>&)>& watch);

 private:
  /// A replica on this rank.
  struct Member {
    Member(Post& post, SetContext& context, int place);

    int set, index;
    Replica replica;
    Progress first;
    std::int64_t steps;
    ReplicaSummary summary;
    double seconds = 0;
  };

  void open_sets();
  void compare_starts();
  void heed_stops(const StopCheck& stop_check);
  void run_member(Member& member, const std::function<ReplicaSummary()>& work);
  std::vector<double> fractions_done() const;
  std::vector<SetSummary> gather_summaries();

  Post& post_;
  Mailbox mailbox_;
  std::vector<Address> organizers_;
  std::deque<SetContext> sets_;
  std::list<Member> members_;
  std::vector<SetStart> starts_;
};

}  // namespace polmd
