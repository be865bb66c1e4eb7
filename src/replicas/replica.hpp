// One run of a set: an ordinary run of dynamics in a folder of its own, with the samples and the
// exchanges between its batches.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "replicas/cores.hpp"
#include "replicas/exchange.hpp"
#include "replicas/leash.hpp"
#include "replicas/post.hpp"
#include "replicas/state_energies.hpp"

namespace polmd {

/// What the replicas of a set have in common on one rank.
struct SetContext {
  SetContext(const SetPlan& set_plan, int place) : plan(set_plan), number(place) {}

  const SetPlan& plan;
  int number;  ///< of the set in its job
  std::uint64_t seed = 0;
  std::int64_t decided_saves = 0;
  Leash leash;
  /// Rank 0 alone has these two, and with them replica 0, which answers when the set confers.
  std::optional<Journal> journal;
  std::optional<ExchangeLedger> ledger;
};

/// Where a set runs on this rank.
struct SetHardware {
  DeviceOpener open;
  Precision precision = Precision::mixed;
  int cores = 0;  ///< that a batch of one replica keeps busy; none on a GPU
};

/// What the replicas' threads ask of the program, several at once.
struct ReplicaHooks {
  StopCheck stop_check;
  /// Gets the structure at which the forces of a replica have failed.
  std::function<void(const Input&, const Configuration&)> save_failure;
};

/// Of one replica in one run of the job.
struct ReplicaSummary {
  std::int64_t steps = 0, frames = 0;
  Ending ending = Ending::none;
  double total_time = 0;                 ///< ps
  Observables<Statistic> averages = {};  ///< over the frames
};

class Replica final : RunCompanion, RunObserver {
 public:
  /// Takes the replica's files, and reads where it starts.
  Replica(Post& post, SetContext& set, int index);

  const RunStart& start() const { return start_; }
  std::int64_t steps_taken() const { return steps_taken_; }

  /// Once, on a thread of its own. `energies` is needed only for samples.
  ReplicaSummary run(Device& device, const SetHardware& hardware, StateEnergies& energies,
                     Cores& cores, const ReplicaHooks& hooks);

  /// Gives up the files, and releases the others that wait for this replica.
  void leave();

 private:
  std::int64_t before_batch(Simulation& simulation, const Progress& progress,
                            std::int64_t steps) override;
  void after_batch(const Simulation& simulation, const Progress& progress) override;
  void add_to(Save& save) override;

  void step_taken(std::int64_t /*step*/, const Observables<double>& /*state*/) override {}
  void block_ended(std::int64_t /*step*/, const Observables<Statistic>& /*averages*/) override {}
  void frame_saved(std::int64_t step, const Observables<double>& state, const Cell& cell) override;
  void batch_ended(std::int64_t step) override { steps_taken_ = step; }

  bool exchanges() const { return set_.plan.steps_per_exchange > 0; }
  void relax(Device& device, const SetHardware& hardware);
  Ending ending_due(double seconds, const StopCheck& stop_check);
  std::int64_t keep_step_with_set(Simulation& simulation, const Progress& progress,
                                  std::int64_t steps);
  double rise_in(int state, Simulation& simulation);
  void swap_with(int partner, Simulation& simulation);

  Post& post_;
  SetContext& set_;
  int index_;
  Input input_;
  RunPlan plan_;
  std::vector<Address> runners_, writers_;
  std::optional<Mailbox> mailbox_, writer_mailbox_;
  std::optional<RunFiles> files_;
  RunStart start_;

  StateEnergies* energies_ = nullptr;
  Cores* cores_ = nullptr;
  int cores_per_turn_ = 0;
  std::optional<Cores::Turn> turn_;

  std::int64_t saves_;
  std::string unsaved_samples_;
  std::vector<double> sampled_energies_;  ///< of the present configuration, if it was sampled
  Ending agreed_ending_ = Ending::none;
  bool at_frame_ = false;
  Observables<Statistic> averages_;
  std::atomic<std::int64_t> steps_taken_ = 0;
};

/// Replicas go round the ranks.
inline int rank_of_replica(int replica, const Placement& placement) {
  return replica % placement.ranks;
}

}  // namespace polmd
