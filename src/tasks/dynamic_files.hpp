#pragma once

#include <filesystem>
#include <future>
#include <optional>

#include "dynamics/integrator.hpp"
#include "tasks/dynamic_plan.hpp"

namespace polmd {

/// The trajectory, the restart file and the stop files of a run. Writes happen on another thread,
/// one after another; a later call throws the `std::system_error` of one that failed.
class RunFiles {
 public:
  /// Throws if the files could not be written. The input and the plan must outlive the object.
  RunFiles(const Input& input, const RunPlan& plan);

  /// Empty with NOCOORD.
  const std::optional<std::filesystem::path>& trajectory() const { return trajectory_; }
  const std::filesystem::path& restart() const { return restart_; }

  /// Appends a frame, replaces the restart file, or both. If it cannot do all, it does nothing.
  void save(Snapshot snapshot, const Cell& cell, bool with_frame, bool with_restart);

  /// Returns at once, unless to throw.
  void check();
  void wait();

  /// Whether tinker.end or BASE.end exists. The second is meant for this run only, and is removed.
  bool stop_requested() const;

 private:
  void write(Snapshot snapshot, const Cell& cell, bool with_frame, bool with_restart) const;
  Restart restart_of(const Snapshot& snapshot, const Cell& cell) const;

  const Input& input_;
  const RunPlan& plan_;
  FrameFormatter formatter_;
  std::optional<std::filesystem::path> trajectory_;
  std::filesystem::path restart_;
  std::future<void> writing_;  ///< last, since its destructor waits for a thread that uses the rest
};

}  // namespace polmd
