#include "tasks/dynamic.hpp"

#include <algorithm>
#include <chrono>
#include <numeric>
#include <optional>
#include <string>
#include <utility>

#include "model/mesh_refinement.hpp"
#include "tasks/dynamic_fingerprint.hpp"

namespace polmd {
namespace {

/// Sizes batches so that a run hears of a request to stop within seconds, however slow its steps.
class Pace {
 public:
  /// Of the next batch.
  std::int64_t steps() const { return steps_; }
  double seconds() const { return seconds_per_step_ * static_cast<double>(steps_); }

  void batch_ended(std::int64_t steps) {
    constexpr double usual_seconds = 2;
    const double before = std::exchange(elapsed_, elapsed());
    seconds_per_step_ = (elapsed_ - before) / static_cast<double>(steps);
    steps_ = std::llround(
        std::clamp<double>(usual_seconds / seconds_per_step_, 1, Simulation::longest_batch));
  }

  double elapsed() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - began_).count();
  }

 private:
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  double elapsed_ = 0;
  double seconds_per_step_ = 0;
  std::int64_t steps_ = 10;
};

/// Keeps the start's exact state if it has this fingerprint, and else begins a new one.
bool adopt_exact_state(RunStart& start, std::uint64_t fingerprint) {
  if (!start.exact.memory.empty() && start.exact.fingerprint == fingerprint) return true;
  start.exact = {fingerprint, start.configuration.cell.box(), start.configuration.positions, {}};
  return false;
}

Configuration first_configuration(const RunStart& start) {
  Configuration first{start.exact.first_positions, start.configuration.cell};
  if (const std::optional<Box>& box = start.exact.first_box) {
    first.cell.lengths = box->lengths;
    first.cell.angles = box->angles;
  }
  return first;
}

Scheme continued(Scheme scheme, const Progress& progress) {
  scheme.seed = progress.seed;
  scheme.time_origin =
      progress.origin_time - static_cast<double>(progress.origin_step) * scheme.time_step;
  return scheme;
}

}  // namespace

DynamicsRun::DynamicsRun(Device& device, Precision precision, const Input& input,
                         const RunPlan& plan, RunStart start, RunFiles& files)
    : device_(device),
      precision_(precision),
      input_(input),
      plan_(plan),
      files_(files),
      degrees_of_freedom_(degrees_of_freedom(input.system, plan.scheme)),
      mass_(std::reduce(input.system.masses.begin(), input.system.masses.end())),
      progress_(start.progress),
      first_step_(progress_.step),
      last_step_(first_step_ + std::min(start.steps, INT64_MAX - first_step_)),
      continues_exactly_(
          adopt_exact_state(start, fingerprint_of(device, precision, input, plan.scheme))) {
  set_up(first_configuration(start), start.velocities);
  if (continues_exactly_) {
    simulation_->import_memory(start.exact.memory);
  } else {
    simulation_->count_from(first_step_);
    start.exact.memory.resize(simulation_->memory_size());
  }
  files_.prepare(std::move(start.exact), start.restart_checksum);
}

void DynamicsRun::set_up(const Configuration& first, const std::vector<Vec3d>& velocities) {
  refinement_ = mesh_refinement(input_.configuration.cell, first.cell);
  std::optional<System> refined;
  if (refinement_ != Vec3d{1, 1, 1}) {
    refined_grid_ = refine_meshes(refined.emplace(input_.system), refinement_);
  }
  const System& system = refined ? *refined : input_.system;
  // The device need not have room for the old and the new at once.
  simulation_.reset();
  vectors_.reset();
  simulation_ = std::make_unique<Simulation>(device_, system, first, velocities,
                                             continued(plan_.scheme, progress_), precision_);
  vectors_ = std::make_unique<FrameVectors>(device_, input_, system, first, precision_);
}

/// Moves to finer Ewald grids if the cell has outgrown them, and returns the steps until it must
/// look again. It looks at fixed steps, so that a continued run does as an unbroken one.
std::int64_t DynamicsRun::follow_cell(RunObserver& observer) {
  constexpr std::int64_t interval = Simulation::longest_batch;
  if (!plan_.scheme.barostat || !has_mesh(input_.system)) return interval;
  if (progress_.step % interval == 0 &&
      outgrows_mesh(input_.configuration.cell, refinement_, simulation_->cell())) {
    const Configuration now = configuration();
    std::string memory;
    simulation_->export_memory(memory);
    files_.rebase(now);
    set_up(now, {});
    simulation_->import_memory(memory, progress_.step - first_step_);
    observer.mesh_refined(progress_.step - first_step_, refined_grid_);
  }
  return interval - progress_.step % interval;
}

bool DynamicsRun::is_averaged(std::int64_t step) const {
  return counts_for_average(step - progress_.origin_step, plan_.steps_per_average);
}

RunSummary DynamicsRun::run(RunObserver& observer, const StopCheck& stop_check,
                            RunCompanion* companion) {
  if (refined_grid_[0] > 0) observer.mesh_refined(0, refined_grid_);
  simulation_->start();
  device_.take_profile();
  const SolverEffort set_up = saved_effort_ = simulation_->solver_effort();

  RunSummary summary;
  Pace pace;
  for (bool is_last = false; !is_last;) {
    std::int64_t steps =
        std::min({last_step_ - progress_.step, steps_to_frame(progress_, progress_.step),
                  pace.steps(), follow_cell(observer)});
    if (companion != nullptr) steps = companion->before_batch(*simulation_, progress_, steps);
    const std::vector<Sample> samples = advance(steps, observer);
    progress_.step += steps;
    if (companion != nullptr) companion->after_batch(*simulation_, progress_);
    pace.batch_ended(steps);
    files_.check();
    const bool frame_is_due = is_frame(progress_.step);
    if (frame_is_due && files_.stop_requested()) {
      summary.ending = Ending::stop_file;
    } else if (progress_.step < last_step_) {
      summary.ending = stop_check(pace.seconds());
    }
    is_last = summary.ending != Ending::none || progress_.step == last_step_;
    if (frame_is_due) ++summary.frames;
    const FrameSums sums =
        frame_is_due || is_last ? save(samples, is_last, companion) : FrameSums{};
    for (const Sample& sample : samples) report(sample, observer);
    if (frame_is_due) observer.frame_summed(sums);
    observer.batch_ended(progress_.step - first_step_);
  }
  files_.wait();

  summary.seconds = pace.elapsed();
  summary.steps = progress_.step - first_step_;
  summary.total_time = progress_.time();
  summary.solver = {saved_effort_.solves - set_up.solves,
                    saved_effort_.iterations - set_up.iterations};
  summary.profile = device_.take_profile();
  return summary;
}

FrameSums DynamicsRun::save(const std::vector<Sample>& samples, bool is_last,
                            RunCompanion* companion) {
  const SolverEffort before = std::exchange(saved_effort_, simulation_->solver_effort());
  progress_.solves += saved_effort_.solves - before.solves;
  progress_.iterations += saved_effort_.iterations - before.iterations;
  std::optional<SavedFrame> frame;
  FrameSums sums;
  if (is_frame(progress_.step)) {
    const auto iterations = static_cast<double>(std::exchange(progress_.iterations, 0));
    const auto solves = static_cast<double>(std::exchange(progress_.solves, 0));
    frame = {.step = progress_.step,
             .time = progress_.time(),
             .box = simulation_->cell().box(),
             .state = observe(samples.back(), degrees_of_freedom_, mass_),
             .solver_iterations = iterations / std::max(1.0, solves)};
    sums = vectors_->complete(*frame, *simulation_);
  }
  Save contents{progress_, std::move(frame), is_last};
  if (companion != nullptr) companion->add_to(contents);
  files_.save(*simulation_, std::move(contents));
  return sums;
}

std::vector<Sample> DynamicsRun::advance(std::int64_t steps, RunObserver& observer) {
  const auto sampled = [this](std::int64_t step) {
    return plan_.verbose || is_frame(step) || is_averaged(step);
  };
  const std::int64_t before = simulation_->steps_done();
  try {
    return simulation_->advance(steps, sampled);
  } catch (const NumericalFault&) {
    // The steps that led up to a fault are those that the user most needs to see.
    for (const Sample& sample : simulation_->samples_after(before, sampled))
      report(sample, observer);
    throw;
  }
}

void DynamicsRun::report(const Sample& sample, RunObserver& observer) {
  const Observables<double> state = observe(sample, degrees_of_freedom_, mass_);
  const std::int64_t step = sample.step - first_step_;
  if (plan_.verbose) observer.step_taken(step, state);
  if (is_averaged(sample.step)) {
    add(block_, state);
    if ((sample.step - progress_.origin_step) % plan_.steps_per_average == 0) {
      observer.block_ended(step, std::exchange(block_, {}));
    }
  }
  if (is_frame(sample.step)) observer.frame_saved(step, state, simulation_->cell());
}

}  // namespace polmd
