#include "tasks/dynamic_start.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "io/checksum.hpp"
#include "io/dyn_file.hpp"

namespace polmd {
namespace {

/// With one seed, runs that each count their steps from 0 would replay the same noise. So the
/// velocities that they start from are mixed into it.
void reseed(RunStart& start, std::uint64_t seed) {
  start.progress.given_seed = start.progress.seed = seed;
  if (start.velocities.empty()) return;
  start.progress.seed ^= Checksum().add(bytes_of(start.velocities)).value();
}

/// Frames keep their rhythm from run to run, unless this run has another.
void keep_time(Progress& progress, const RunPlan& plan) {
  if (progress.time_step == plan.scheme.time_step &&
      progress.steps_per_frame == plan.steps_per_frame) {
    return;
  }
  progress.origin_time = progress.time();
  progress.origin_step = progress.step;
  progress.time_step = plan.scheme.time_step;
  progress.steps_per_frame = plan.steps_per_frame;
}

std::int64_t steps_to_take(const Progress& progress, const RunPlan& plan) {
  if (!plan.end_time) return plan.steps;
  const double left = (*plan.end_time - progress.time()) / progress.time_step;
  return std::min<std::int64_t>(plan.steps, std::llround(std::clamp(left, 0.0, 1e18)));
}

/// Only if it was written for these atoms, beside the restart file that is there now.
std::optional<Checkpoint> current_checkpoint(const Input& input, std::uint64_t restart_checksum) {
  if (!is_file(checkpoint_path(input))) return {};
  Checkpoint checkpoint = parse_checkpoint(read_source(checkpoint_path(input)));
  if (checkpoint.restart_checksum != restart_checksum ||
      checkpoint.positions.size() != input.system.masses.size()) {
    return {};
  }
  return checkpoint;
}

}  // namespace

std::filesystem::path checkpoint_path(const Input& input) {
  return sibling(input.files.coordinates, ".ckpt");
}

RunStart read_start(const Input& input, const RunPlan& plan) {
  RunStart start;
  const std::filesystem::path restart_file = input.current_file(".dyn");
  std::optional<Source> restart;
  if (exists(restart_file)) {
    restart = read_source(restart_file);
    start.restart_checksum = Checksum().add(restart->text).value();
  }

  std::optional<Checkpoint> checkpoint = current_checkpoint(input, start.restart_checksum);
  if (checkpoint) {
    start.file = checkpoint_path(input);
    start.configuration = input.configuration_of(std::move(checkpoint->positions), checkpoint->box,
                                                 start.file.string());
    start.velocities = std::move(checkpoint->velocities);
    start.progress = checkpoint->progress;
    start.exact = std::move(checkpoint->exact);
  } else if (restart) {
    Restart state = parse_restart(*restart, input.system.atom_count());
    start.file = restart_file;
    start.configuration =
        input.configuration_of(std::move(state.positions), state.box, start.file.string());
    start.velocities = std::move(state.velocities);
  } else {
    start.configuration = input.configuration;
  }

  const bool names_new_seed =
      input.keywords.has("randomseed") && plan.scheme.seed != start.progress.given_seed;
  if (!checkpoint || names_new_seed) reseed(start, plan.scheme.seed);
  keep_time(start.progress, plan);
  start.steps = steps_to_take(start.progress, plan);
  return start;
}

}  // namespace polmd
