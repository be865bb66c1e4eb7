#include "cli/replica_session.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <mutex>

#include "cli/dynamic_methods.hpp"
#include "cli/dynamic_result.hpp"
#include "cli/progress_meter.hpp"
#include "cli/result.hpp"
#include "cli/session.hpp"
#include "replicas/launcher.hpp"

namespace polmd::cli {
namespace {

std::string start_of_set(const SetPlan& plan, const SetStart& start) {
  if (start.latest_time == 0) {
    const std::filesystem::path restart = plan.input.current_file(".dyn");
    return fmt::format("{}{}, with new velocities",
                       is_file(restart) ? restart.string() : "the coordinates",
                       plan.sampler ? ", minimized" : "");
  }
  if (start.earliest_time == start.latest_time) {
    return fmt::format("the checkpoints, at {:.10g} ps", start.latest_time);
  }
  return fmt::format("the checkpoints, at {:.10g} to {:.10g} ps", start.earliest_time,
                     start.latest_time);
}

void print_set(const SetPlan& plan, const SetStart& start, const std::string& title) {
  const auto every = [&](std::int64_t steps) {
    return fmt::format("{:g} ps", plan.run.time_of(steps));
  };
  print_heading(title + " Settings");
  print_setting("Replicas", fmt::format("{} of {} atoms, in {}", plan.size(),
                                        plan.input.system.atom_count(), plan.folder.string()));
  print_setting("Run Length",
                fmt::format("{} x {:g} fs in all", start.steps, 1000 * plan.run.scheme.time_step));
  print_setting("Save Interval", every(plan.run.steps_per_frame));
  if (plan.sampler) {
    print_setting("Equilibration", fmt::format("{:g} ps", plan.sampler->equilibration));
    print_setting("Sample Interval", every(plan.sampler->steps_per_sample));
  }
  if (plan.steps_per_exchange > 0)
    print_setting("Exchange Interval", every(plan.steps_per_exchange));
  print_settings(describe_methods(plan.run, start.earliest_time));
  if (const double highest = plan.states.back().temperature;
      highest > plan.states.front().temperature) {
    print_setting("Ladder", fmt::format("from that temperature to {:g} K", highest));
  }
  if (start.latest_time == 0) {
    print_setting("Random Seed", std::to_string(static_cast<std::int64_t>(start.seed)));
  }
  print_setting("Start", start_of_set(plan, start));
  flush_output();
}

void warn_of_berendsen(const SetPlan& plan) {
  const Scheme& scheme = plan.run.scheme;
  const bool presses = scheme.barostat && scheme.barostat->method == Pressing::berendsen;
  if ((plan.sampler || plan.steps_per_exchange > 0) &&
      (presses || scheme.heats_by(Heating::berendsen))) {
    warn(
        "Berendsen's baths give too narrow a distribution, which biases free energies and "
        "exchanges; Bussi's do not");
  }
}

}  // namespace

ReplicaSession::ReplicaSession(const Arguments& arguments)
    : arguments_(arguments), stops_(arguments.positive_option("--max-hours")) {}

void ReplicaSession::run(const Arguments& arguments,
                         const std::function<void(ReplicaSession&)>& command) {
  // With the usual 8 queues to a GPU, replicas that share one would wait for each other.
  setenv("CUDA_DEVICE_MAX_CONNECTIONS", "32", 0);
  ReplicaSession session(arguments);
  if (!session.is_first_rank()) fall_silent();
  run_on_all_ranks(session.post_, [&] { command(session); });
}

SetHardware ReplicaSession::open_set(const ReplicaJob& job, const SetPlan& plan, int set) {
  constexpr int atoms_per_thread = 200;  // with fewer, a further thread gains nothing
  constexpr int crowd = 4;               // of replicas, which fill a GPU without parallel branches
  const Placement& placement = post_.placement();
  const int replicas = job.local_count(set);
  const int threads =
      std::max(1, std::min(cores_ / replicas, plan.input.system.atom_count() / atoms_per_thread));

  DeviceRequest request = device_request(arguments_);
  request.threads = threads;
  request.gpus_to_skip = placement.node_rank;
  if (request.launching == Launching::graph && replicas >= crowd)
    request.launching = Launching::chain;
  if (set > 0 && request.kind == DeviceKind::gpu) request.kind = DeviceKind::automatic;
  const ChosenDevice chosen =
      choose_device(request, plan.input, static_cast<double>(job.starts()[set].steps));

  const Precision precision = precision_of(arguments_, Precision::mixed);
  print_setting(
      "Device",
      fmt::format(
          "{}{}, in {} precision{}", chosen.device->description(),
          chosen.is_gpu ? ""
                        : fmt::format(" each, {} at once", std::min(replicas, cores_ / threads)),
          name_of(precision), chosen.reason.empty() ? "" : fmt::format(" ({})", chosen.reason)));
  if (placement.ranks > 1) print_setting("MPI Ranks", std::to_string(placement.ranks));
  flush_output();
  if (set == 0) {
    record("device", chosen.device->description());
    record("precision", name_of(precision));
  }
  return {chosen.open_another, precision, chosen.is_gpu ? 0 : threads};
}

std::vector<SetSummary> ReplicaSession::run_sets(std::span<const SetPlan> plans,
                                                 std::span<const std::string> titles) {
  const int threads = requested_threads(device_request(arguments_), plans.front().input.keywords);
  cores_ = threads > 0 ? threads : usable_cores(post_.placement());
  record("ranks", post_.placement().ranks);

  ReplicaJob job(post_, plans);
  std::vector<SetHardware> hardware(plans.size());
  for (int set = 0; set < std::ssize(plans); ++set) {
    warn_of_berendsen(plans[set]);
    print_set(plans[set], job.starts()[set], titles[set]);
    if (job.starts()[set].steps > 0) hardware[set] = open_set(job, plans[set], set);
  }

  const std::int64_t steps = job.starts().front().steps;
  ProgressMeter meter({.unit = "steps",
                       .total = steps,
                       .nanoseconds_per_unit = plans.front().run.scheme.time_step / 1000});
  std::mutex output;
  const auto watch = [&](const std::vector<double>& done) {
    if (!is_first_rank()) return;
    const std::scoped_lock lock(output);
    meter.update(std::llround(done.front() * static_cast<double>(steps)),
                 done.size() > 1 ? fmt::format("gas {:.0f}%", 100 * done.back()) : "");
  };
  const auto save_failure = [&](const Input& input, const Configuration& configuration) {
    const std::scoped_lock lock(output);
    save_failed_structure(input, configuration);
  };
  return job.run(hardware, cores_,
                 {[this](double seconds) { return stops_.due(seconds); }, save_failure}, watch);
}

double nanoseconds_per_day(const SetSummary& summary, const SetPlan& plan) {
  RunSummary all{.seconds = summary.seconds};
  for (const ReplicaSummary& replica : summary.replicas) all.steps += replica.steps;
  return all.steps > 0 ? nanoseconds_per_day(all, plan.run) : 0;
}

void report_ending(std::span<const SetSummary> summaries) {
  Ending ending = Ending::none;
  for (const SetSummary& summary : summaries) {
    for (const ReplicaSummary& replica : summary.replicas)
      ending = std::max(ending, replica.ending);
  }
  record_ending(ending);
  if (ending == Ending::none) return;
  fmt::print("\n Stopped by {}; the same command continues from there\n", cause_of(ending));
}

}  // namespace polmd::cli
