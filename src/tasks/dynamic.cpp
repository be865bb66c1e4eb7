#include "tasks/dynamic.hpp"

#include <algorithm>
#include <bit>
#include <chrono>
#include <numeric>
#include <utility>

#include "io/files.hpp"

namespace polmd {
namespace {

/// Steps count from 0 again after a restart, so with the same seed each run of a chain would replay
/// the noise of the first. The velocities are hashed into it, by FNV-1a on whole words.
Scheme reseeded(Scheme scheme, const std::vector<Vec3d>& velocities) {
  constexpr std::uint64_t prime = 0x100000001b3;
  for (const Vec3d& velocity : velocities) {
    for (const double component : {velocity.x, velocity.y, velocity.z}) {
      scheme.seed = (scheme.seed ^ std::bit_cast<std::uint64_t>(component)) * prime;
    }
  }
  return scheme;
}

}  // namespace

RunStart read_start(const Input& input) {
  const std::filesystem::path file = input.current_file(".dyn");
  if (!exists(file)) return {input.configuration, {}};
  Restart restart = parse_restart(read_source(file), input.system.atom_count());
  return {input.configuration_of(restart, file.string()), std::move(restart.velocities)};
}

DynamicsRun::DynamicsRun(Device& device, Precision precision, const Input& input,
                         const RunPlan& plan, const RunStart& start, RunFiles& files)
    : device_(device),
      plan_(plan),
      files_(files),
      degrees_of_freedom_(degrees_of_freedom(input.system, plan.scheme)),
      mass_(std::reduce(input.system.masses.begin(), input.system.masses.end())),
      restart_with_frames_(!input.keywords.has("nodyn")),
      simulation_(device, input.system, start.configuration, start.velocities,
                  reseeded(plan.scheme, start.velocities), precision) {}

bool DynamicsRun::is_averaged(std::int64_t step) const {
  return counts_for_average(step, plan_.steps_per_average);
}

RunSummary DynamicsRun::run(RunObserver& observer) {
  simulation_.start();
  device_.take_profile();
  const SolverEffort set_up = simulation_.solver_effort();
  const auto began = std::chrono::steady_clock::now();

  std::int64_t step = 0;
  bool stopped = false;
  while (step < plan_.steps && !stopped) {
    const std::int64_t steps =
        std::min({plan_.steps - step, plan_.steps_per_frame - step % plan_.steps_per_frame,
                  std::int64_t{Simulation::longest_batch}});
    const std::vector<Sample> samples = advance(steps, observer);
    step += steps;
    files_.check();
    stopped = is_frame(step) && files_.stop_requested();
    const bool last = stopped || step == plan_.steps;
    if (is_frame(step) || last) {
      files_.save(simulation_.snapshot(), simulation_.cell(), is_frame(step),
                  restart_with_frames_ || last);
    }
    for (const Sample& sample : samples) report(sample, observer);
  }
  files_.wait();

  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - began;
  const SolverEffort effort = simulation_.solver_effort();
  return {.steps = step,
          .stopped = stopped,
          .seconds = elapsed.count(),
          .solver = {effort.solves - set_up.solves, effort.iterations - set_up.iterations},
          .profile = device_.take_profile()};
}

std::vector<Sample> DynamicsRun::advance(std::int64_t steps, RunObserver& observer) {
  const auto sampled = [this](std::int64_t step) {
    return plan_.verbose || is_frame(step) || is_averaged(step);
  };
  const std::int64_t before = simulation_.steps_done();
  try {
    return simulation_.advance(steps, sampled);
  } catch (const NumericalFault&) {
    // The steps that led up to a fault are those that the user most needs to see.
    for (const Sample& sample : simulation_.samples_after(before, sampled))
      report(sample, observer);
    throw;
  }
}

void DynamicsRun::report(const Sample& sample, RunObserver& observer) {
  const Observables<double> state = observe(sample, degrees_of_freedom_, mass_);
  if (plan_.verbose) observer.step_taken(sample.step, state);
  if (is_averaged(sample.step)) {
    add(block_, state);
    if (sample.step % plan_.steps_per_average == 0) {
      observer.block_ended(sample.step, std::exchange(block_, {}));
    }
  }
  if (is_frame(sample.step)) observer.frame_saved(sample.step, state, simulation_.cell());
}

}  // namespace polmd
