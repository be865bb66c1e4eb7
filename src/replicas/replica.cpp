#include "replicas/replica.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>

#include "forces/mapped.hpp"
#include "io/checksum.hpp"
#include "replicas/sample_files.hpp"
#include "tasks/minimize.hpp"

namespace polmd {
namespace {

/// What a replica tells its set before a batch. The set answers with the same, less the rise.
struct Proposal {
  std::int64_t steps = 0;
  Ending ending = Ending::none;
  double rise = 0;  ///< for `ExchangeLedger::exchange`
};

Input replica_input(const SetPlan& plan, int replica) {
  Input input = plan.input;
  const std::filesystem::path folder = replica_folder(plan.folder, replica);
  std::filesystem::create_directory(folder);
  input.files.coordinates = folder / input.files.coordinates.filename();
  if (const Lambdas& lambdas = plan.states[replica].lambdas; lambdas != input.alchemy.lambdas) {
    input.system = input.system_at(lambdas);
    input.alchemy.lambdas = lambdas;
  }
  return input;
}

RunPlan replica_plan(const SetContext& set, int replica) {
  RunPlan plan = set.plan.run;
  plan.verbose = false;
  plan.steps_per_average = 0;
  Scheme& scheme = plan.scheme;
  scheme.seed = Checksum().add(fmt::format("{} {} {}", set.seed, set.number, replica)).value();
  if (scheme.bath) {
    scheme.first_temperature = scheme.bath->temperature = set.plan.states[replica].temperature;
  }
  return plan;
}

std::vector<Address> addresses_of(const SetContext& set, Address::Role role,
                                  const Placement& placement) {
  std::vector<Address> addresses(set.plan.size());
  for (int replica = 0; replica < set.plan.size(); ++replica) {
    addresses[replica] = {rank_of_replica(replica, placement), role, set.number, replica};
  }
  return addresses;
}

std::int64_t steps_to_multiple(std::int64_t step, std::int64_t interval) {
  return interval - step % interval;
}

}  // namespace

Replica::Replica(Post& post, SetContext& set, int index)
    : post_(post),
      set_(set),
      index_(index),
      input_(replica_input(set.plan, index)),
      plan_(replica_plan(set, index)),
      runners_(addresses_of(set, Address::Role::runner, post.placement())),
      writers_(addresses_of(set, Address::Role::writer, post.placement())),
      mailbox_(std::in_place, post, runners_[index]),
      writer_mailbox_(std::in_place, post, writers_[index]),
      files_(std::in_place, input_, plan_, set.decided_saves),
      start_(read_start(input_, plan_)),
      saves_(set.decided_saves) {
  set.leash.join(index);
  // A new replica starts where a single run would, but with velocities of its own.
  if (start_.file.empty()) {
    start_.configuration = read_start(set.plan.input, set.plan.run).configuration;
  }
}

void Replica::leave() {
  turn_.reset();
  set_.leash.leave(index_);
  mailbox_.reset();
  files_.reset();  // which waits for a save that may still confer
  writer_mailbox_.reset();
}

ReplicaSummary Replica::run(Device& device, const SetHardware& hardware, StateEnergies& energies,
                            Cores& cores, const ReplicaHooks& hooks) {
  energies_ = &energies;
  cores_ = &cores;
  cores_per_turn_ = hardware.cores;
  if (set_.plan.sampler && start_.file.empty()) relax(device, hardware);
  DynamicsRun dynamics(device, hardware.precision, input_, plan_, std::move(start_),
                       files_.value());
  try {
    const RunSummary run = dynamics.run(
        *this, [&](double seconds) { return ending_due(seconds, hooks.stop_check); }, this);
    return {run.steps, run.frames, run.ending, run.total_time, averages_};
  } catch (const NumericalFault&) {
    hooks.save_failure(input_, dynamics.configuration());
    throw;
  }
}

/// Removes the overlaps that would break the first steps. Dynamics does the rest.
void Replica::relax(Device& device, const SetHardware& hardware) {
  const Cores::Turn turn(*cores_, cores_per_turn_);
  const auto heed_stops = [this] {
    if (post_.announced() > Ending::stop_file) throw Deserted();
  };
  heed_stops();
  minimize(device, input_.system, start_.configuration,
           {.rms_gradient = 2, .iteration_limit = 500, .precision = hardware.precision},
           [&](const Iteration& /*iteration*/) { heed_stops(); });
}

/// A set that exchanges must end at one step, so it hears of a stop only when it next confers.
Ending Replica::ending_due(double seconds, const StopCheck& stop_check) {
  post_.announce(stop_check(exchanges() ? 2 * seconds : seconds));
  const Ending ending = exchanges() ? agreed_ending_ : post_.announced();
  return ending == Ending::stop_file && !at_frame_ ? Ending::none : ending;
}

std::int64_t Replica::before_batch(Simulation& simulation, const Progress& progress,
                                   std::int64_t steps) {
  if (const std::optional<Sampler>& sampler = set_.plan.sampler) {
    steps = std::min(steps, steps_to_multiple(progress.step, sampler->steps_per_sample));
  }
  set_.leash.keep_pace(index_, steps_taken_);
  if (exchanges()) steps = keep_step_with_set(simulation, progress, steps);
  turn_.emplace(*cores_, cores_per_turn_);
  return post_.announced() > Ending::stop_file && !exchanges() ? 1 : steps;
}

/// An exchange follows the sample and the save of its step, so a run that resumes there repeats it.
std::int64_t Replica::keep_step_with_set(Simulation& simulation, const Progress& progress,
                                         std::int64_t steps) {
  const std::int64_t interval = set_.plan.steps_per_exchange;
  const std::int64_t round = progress.step / interval;
  const bool is_due = round > 0 && progress.step % interval == 0;
  const std::optional<int> partner =
      is_due ? exchange_partner(index_, set_.plan.size(), round) : std::nullopt;
  const Proposal own{std::min(steps, steps_to_multiple(progress.step, interval)), post_.announced(),
                     partner ? rise_in(*partner, simulation) : 0};

  Message answer =
      mailbox_.value().confer(runners_, Message().put(own), [&](std::vector<Message>& all) {
        Proposal joint = own;
        std::vector<double> rises;
        for (Message& message : all) {
          const auto proposal = message.take<Proposal>();
          joint.steps = std::min(joint.steps, proposal.steps);
          joint.ending = std::max(joint.ending, proposal.ending);
          rises.push_back(proposal.rise);
        }
        return Message().put(joint).put_all(
            is_due ? set_.ledger.value().exchange(rises, round, progress) : std::vector<int>());
      });
  const auto joint = answer.take<Proposal>();
  if (is_due) {
    const int source = answer.take_all<std::vector<int>>()[index_];
    if (source != index_) swap_with(source, simulation);
  }
  agreed_ending_ = joint.ending;
  return joint.ending > Ending::stop_file ? 1 : joint.steps;
}

double Replica::rise_in(int state, Simulation& simulation) {
  const Cores::Turn turn(*cores_, cores_per_turn_);
  const SetPlan& plan = set_.plan;
  std::vector<double> energies;
  if (!sampled_energies_.empty()) {
    energies = {sampled_energies_[index_], sampled_energies_[state]};
  } else if (plan.sampler) {
    energies = energies_->evaluate(simulation.phase(), index_, std::array{index_, state});
  } else {
    energies.assign(2, simulation.potential_energy());
  }
  const double volume = simulation.cell().lattice().volume;
  return plan.reduced_potential(state, energies[1], volume) -
         plan.reduced_potential(index_, energies[0], volume);
}

/// Scaling the velocities to the new temperature keeps them out of the chance of the swap.
void Replica::swap_with(int partner, Simulation& simulation) {
  const PhasePoint own = simulation.phase();
  Mailbox& mailbox = mailbox_.value();
  mailbox.send(runners_[partner],
               Message().put_all(own.positions).put_all(own.velocities).put(own.lattice));
  Message message = mailbox.receive(runners_[partner]);
  PhasePoint other{message.take_all<std::vector<Vec3d>>(), message.take_all<std::vector<Vec3d>>(),
                   message.take<Lattice>()};
  const std::vector<ReplicaState>& states = set_.plan.states;
  const double scale = std::sqrt(states[index_].temperature / states[partner].temperature);
  for (Vec3d& velocity : other.velocities) velocity = scale * velocity;
  const Cores::Turn turn(*cores_, cores_per_turn_);
  simulation.jump(other);
}

void Replica::after_batch(const Simulation& simulation, const Progress& progress) {
  const SetPlan& plan = set_.plan;
  at_frame_ = saves_frame(progress, progress.step);
  sampled_energies_.clear();
  if (plan.sampler && progress.step % plan.sampler->steps_per_sample == 0) {
    const PhasePoint phase = simulation.phase();
    std::vector<int> states(plan.size());
    std::iota(states.begin(), states.end(), 0);
    sampled_energies_ = energies_->evaluate(phase, index_, states);
    unsaved_samples_ += sample_row(progress.time(), mapped(states, [&](int state) {
                                     return plan.reduced_potential(state, sampled_energies_[state],
                                                                   phase.lattice.volume);
                                   }));
  }
  turn_.reset();
}

/// Replicas that exchange can only resume together, so they save together: once all have written
/// their files, replica 0 decides the save for all by storing the ledger.
void Replica::add_to(Save& save) {
  if (!unsaved_samples_.empty()) {
    files_.value().wait();
    save.additions.push_back(
        sample_addition(set_.plan, index_, std::exchange(unsaved_samples_, {})));
  }
  if (!exchanges()) return;
  std::optional<ExchangeLedger> ledger;
  if (index_ == 0) ledger = set_.ledger.value().take_for_save();
  save.joint = {++saves_, [this, ledger = std::move(ledger)] {
                  writer_mailbox_.value().confer(writers_, Message(),
                                                 [&](std::vector<Message>& /*all*/) {
                                                   ledger.value().store(set_.journal.value());
                                                   return Message();
                                                 });
                }};
}

void Replica::frame_saved(std::int64_t /*step*/, const Observables<double>& state,
                          const Cell& /*cell*/) {
  add(averages_, state);
}

}  // namespace polmd
