#include "replicas/replica_job.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <exception>
#include <future>
#include <utility>

#include "io/input_error.hpp"
#include "replicas/sample_files.hpp"

namespace polmd {
namespace {

/// What the ranks tell each other about a replica, before and after the run.
template <class Value>
struct Report {
  int set = 0, index = 0;
  Value value;
};

struct Opening {
  Progress progress;
  std::int64_t steps = 0;
};

struct Closing {
  ReplicaSummary summary;
  double seconds = 0;
};

/// The reports of all ranks, on each.
template <class Value>
std::vector<Report<Value>> share(Mailbox& mailbox, std::span<const Address> ranks,
                                 const std::vector<Report<Value>>& own) {
  using Reports = std::vector<Report<Value>>;
  Message answer = mailbox.confer(ranks, Message().put_all(own), [](std::vector<Message>& all) {
    Reports reports;
    for (Message& message : all) {
      for (const Report<Value>& report : message.take_all<Reports>()) reports.push_back(report);
    }
    return Message().put_all(reports);
  });
  return answer.take_all<Reports>();
}

void take_folder(SetContext& set) {
  const SetPlan& plan = set.plan;
  std::filesystem::create_directories(plan.folder);
  Journal& journal = set.journal.emplace(lock_of_set(plan.folder));
  const ExchangeLedger& ledger = set.ledger.emplace(plan.folder, plan.size());
  // The results of a leg include the exchanges of its earlier runs.
  if (plan.steps_per_exchange > 0 || plan.sampler) ledger.require_states(plan.size());
  if (plan.sampler) store_states(plan, journal);
}

}  // namespace

ReplicaJob::Member::Member(Post& post, SetContext& context, int place)
    : set(context.number),
      index(place),
      replica(post, context, place),
      first(replica.start().progress),
      steps(replica.start().steps),
      summary{.total_time = first.time()} {}

ReplicaJob::ReplicaJob(Post& post, std::span<const SetPlan> plans)
    : post_(post),
      mailbox_(post, {.rank = post.placement().rank, .role = Address::Role::organizer}),
      organizers_(post.on_all_ranks(Address::Role::organizer)) {
  const Placement& placement = post.placement();
  for (const SetPlan& plan : plans) {
    if (plan.size() < placement.ranks) {
      throw InputError(fmt::format("{} ranks are more than the {} replicas can use",
                                   placement.ranks, plan.size()));
    }
    sets_.emplace_back(plan, static_cast<int>(sets_.size()));
  }
  open_sets();
  for (SetContext& set : sets_) {
    for (int index = 0; index < set.plan.size(); ++index) {
      if (rank_of_replica(index, placement) == placement.rank)
        members_.emplace_back(post, set, index);
    }
  }
  compare_starts();
}

/// Each rank may have drawn a seed of its own; that of rank 0 holds.
void ReplicaJob::open_sets() {
  Message answer = mailbox_.confer(organizers_, Message(), [this](std::vector<Message>& /*all*/) {
    Message opened;
    for (SetContext& set : sets_) {
      take_folder(set);
      opened.put(sets_.front().plan.run.scheme.seed).put(set.ledger.value().saves());
    }
    return opened;
  });
  for (SetContext& set : sets_) {
    set.seed = answer.take<std::uint64_t>();
    set.decided_saves = answer.take<std::int64_t>();
    starts_.push_back({.seed = set.seed, .earliest_time = INFINITY});
  }
}

void ReplicaJob::compare_starts() {
  std::vector<Report<Opening>> own;
  for (const Member& member : members_) {
    own.push_back({member.set, member.index, {member.first, member.steps}});
  }
  std::vector<std::optional<Progress>> firsts(sets_.size());
  for (const auto& [set, index, opening] : share(mailbox_, organizers_, own)) {
    const Progress& progress = opening.progress;
    SetStart& start = starts_[set];
    start.earliest_time = std::min(start.earliest_time, progress.time());
    start.latest_time = std::max(start.latest_time, progress.time());
    start.steps += std::min(opening.steps, INT64_MAX - start.steps);

    const Progress first = firsts[set].value_or(progress);
    firsts[set] = first;
    const SetPlan& plan = sets_[set].plan;
    if (plan.steps_per_exchange > 0 &&
        (progress.step != first.step || progress.origin_step != first.origin_step)) {
      throw InputError(
          fmt::format("replicas can exchange only in step, but in {} replica 0 is at {:g} ps and "
                      "replica {} at {:g} ps",
                      plan.folder.string(), first.time(), index, progress.time()),
          "first run them to one total time without exchange");
    }
  }
}

int ReplicaJob::local_count(int set) const {
  return static_cast<int>(std::ranges::count(members_, set, &Member::set));
}

void ReplicaJob::heed_stops(const StopCheck& stop_check) {
  post_.announce(stop_check(0));
  if (post_.placement().rank == 0 && take_stop_file(sets_.front().plan.input.files.coordinates)) {
    post_.announce(Ending::stop_file);
  }
}

void ReplicaJob::run_member(Member& member, const std::function<ReplicaSummary()>& work) {
  const auto began = std::chrono::steady_clock::now();
  std::optional<std::string> cause;
  try {
    if (member.steps > 0) member.summary = work();
  } catch (const Deserted&) {
    member.summary.ending = std::max(post_.announced(), Ending::stop_file);
  } catch (const std::exception& failure) {
    post_.announce(Ending::other_replica);
    cause = failure.what();
  }
  member.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
  member.replica.leave();
  if (!cause) return;
  throw std::runtime_error(
      fmt::format("replica {}, in {}: {}", member.index,
                  replica_folder(sets_[member.set].plan.folder, member.index).string(), *cause));
}

std::vector<double> ReplicaJob::fractions_done() const {
  std::vector<double> done(sets_.size());
  std::vector<double> all(sets_.size());
  for (const Member& member : members_) {
    done[member.set] += static_cast<double>(member.replica.steps_taken());
    all[member.set] += static_cast<double>(member.steps);
  }
  for (std::size_t set = 0; set < all.size(); ++set)
    done[set] = all[set] > 0 ? done[set] / all[set] : 1;
  return done;
}

std::vector<SetSummary> ReplicaJob::run(
    std::span<const SetHardware> hardware, int cores, const ReplicaHooks& hooks,
    const std::function<void(const std::vector<double>&)>& watch) {
  heed_stops(hooks.stop_check);
  Cores turns(cores);
  std::deque<StateEnergies> energies;
  for (const SetContext& set : sets_) {
    energies.emplace_back(set.plan, hardware[set.number].open, hardware[set.number].precision);
  }

  std::vector<std::future<void>> runs;
  runs.reserve(members_.size());
  try {
    // A GPU deals its queues out to streams in turn. So that no two replicas get the same one, all
    // open their devices before any makes the further streams that its graphs need. A promise that
    // is dropped ends a wait too.
    std::promise<void> all_open;
    const std::shared_future<void> go = all_open.get_future();
    for (Member& member : members_) {
      std::promise<void> opening;
      const std::future<void> opened = opening.get_future();
      runs.push_back(
          std::async(std::launch::async, [&, go, promise = std::move(opening)]() mutable {
            std::promise<void> own = std::move(promise);
            run_member(member, [&] {
              const std::unique_ptr<Device> device = hardware[member.set].open();
              own.set_value();
              go.wait();
              return member.replica.run(*device, hardware[member.set], energies[member.set], turns,
                                        hooks);
            });
          }));
      opened.wait();
    }
    all_open.set_value();
    for (const std::future<void>& run : runs) {
      while (run.wait_for(std::chrono::milliseconds(100)) == std::future_status::timeout) {
        heed_stops(hooks.stop_check);
        watch(fractions_done());
      }
    }
  } catch (const std::exception&) {
    post_.announce(Ending::other_replica);
    for (std::size_t place = 0; Member & member : members_) {
      if (place++ >= runs.size()) member.replica.leave();
    }
    throw;
  }
  for (std::future<void>& run : runs) run.get();
  return gather_summaries();
}

std::vector<SetSummary> ReplicaJob::gather_summaries() {
  std::vector<SetSummary> summaries;
  for (const SetContext& set : sets_) {
    summaries.push_back({std::vector<ReplicaSummary>(set.plan.size())});
    if (set.ledger && set.plan.steps_per_exchange > 0)
      summaries.back().tallies = set.ledger->tallies();
  }
  std::vector<Report<Closing>> own;
  for (const Member& member : members_) {
    own.push_back({member.set, member.index, {member.summary, member.seconds}});
  }
  for (const auto& [set, index, closing] : share(mailbox_, organizers_, own)) {
    summaries[set].replicas[index] = closing.summary;
    summaries[set].seconds = std::max(summaries[set].seconds, closing.seconds);
  }
  return summaries;
}

}  // namespace polmd
