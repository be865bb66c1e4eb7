#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "dynamics/backup.hpp"
#include "dynamics/integrator.hpp"

namespace polmd {

/// Chooses steps by their number, counted from 1.
using StepFilter = std::function<bool(std::int64_t)>;

/// A system in motion on one device. The host queues steps in batches, and waits only between them.
class Simulation {
 public:
  static constexpr int longest_batch = SampleLog::capacity;

  /// Without velocities, it draws them from Maxwell's distribution, less the overall motion.
  Simulation(Device& device, const System& system, const Configuration& configuration,
             const std::vector<Vec3d>& velocities, const Scheme& scheme, Precision precision);

  /// Before the start: the steps of earlier runs, on whose count the random numbers depend.
  void count_from(std::int64_t steps);

  /// Copies out all that fixes the bits of later steps. A string of the right size is reused.
  void export_memory(std::string& bytes) const;
  std::size_t memory_size() const;

  /// In place of the start: continues a simulation that was constructed as this one was,
  /// but perhaps for its grids. Faults count `steps_of_run` of its steps as their own.
  void import_memory(std::string_view bytes, std::int64_t steps_of_run = 0);

  /// Evaluates the first forces, which the first `advance` otherwise does. Throws as that does.
  void start();

  /// Takes steps and returns the samples of the chosen ones. A `NumericalFault` names the step and
  /// the atoms, and leaves the positions where it arose.
  std::vector<Sample> advance(std::int64_t steps, const StepFilter& sampled);

  /// The samples since a step of the last batch, also if a fault cut that batch short.
  std::vector<Sample> samples_after(std::int64_t step, const StepFilter& sampled) const;

  /// After the start: goes on from another point, with new forces. The baths keep their state.
  void jump(const PhasePoint& phase);
  PhasePoint phase() const;

  /// After the start: evaluates it, in kcal/mol.
  double potential_energy();

  std::int64_t steps_done() const { return steps_done_; }
  Snapshot snapshot() const { return integrator_.snapshot(); }
  Cell cell() const { return first_cell_.with(force_field_.lattice().download()); }
  Configuration configuration() const { return {force_field_.positions().download(), cell()}; }
  std::vector<Multipole<double>> multipoles() const { return force_field_.multipoles(); }
  std::vector<Vec3d> induced_dipoles() const { return force_field_.induced_dipoles(); }
  SolverEffort solver_effort() const { return force_field_.solver_effort(); }

 private:
  enum class Work : std::uint8_t { start, plain_step, sampled_step, removal, trial, energy };

  Program program(Work work);
  void queue(Work work);

  /// Waits for a batch of work, and repeats it from the same state for as long as lists run full.
  void complete(const std::vector<Work>& batch);

  Device& device_;
  Cell first_cell_;
  ForceField force_field_;
  Integrator integrator_;
  Backup backup_;
  std::map<Work, std::unique_ptr<Executable>> executables_;
  std::int64_t removal_interval_;
  bool drew_velocities_;
  bool started_ = false;
  std::int64_t steps_done_ = 0;
  std::int64_t earlier_steps_ = 0;  ///< which the message of a fault leaves out, as the log does
};

}  // namespace polmd
