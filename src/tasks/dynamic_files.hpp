#pragma once

#include <filesystem>
#include <future>
#include <optional>
#include <string>
#include <vector>

#include "dynamics/simulation.hpp"
#include "io/checkpoint_file.hpp"
#include "io/dyn_file.hpp"
#include "io/journal.hpp"
#include "tasks/dynamic_frames.hpp"

namespace polmd {

/// What a save holds besides the state of the simulation.
struct Save {
  Progress progress;
  std::optional<SavedFrame> frame = {};  ///< without positions, velocities and forces
  bool is_last = false;
  std::vector<Addition> additions = {};  ///< to further files in the run's folder
  JointChange joint = {};
};

/// Whether tinker.end or BASE.end exists. The second is meant for this run only, and is removed.
bool take_stop_file(const std::filesystem::path& coordinates);

/// All files that a run writes, and its stop files. Saves happen on another thread, one after
/// another; a later call throws the `std::system_error` of one that failed. Frames that come while
/// the disk is busy wait, and are then saved together, with the restart files of the last.
class RunFiles {
 public:
  /// Takes the files for this run alone, and mends what a killed run left. Throws if they could not
  /// be written. The input and the plan must outlive the object. `decided` is for the `Journal`.
  RunFiles(const Input& input, const RunPlan& plan, std::int64_t decided = 0);
  /// Saves what still waits, so that a fault loses no frame from before it.
  ~RunFiles();
  RunFiles(const RunFiles&) = delete;
  RunFiles& operator=(const RunFiles&) = delete;

  std::optional<std::int64_t> cycle() const { return frames_.cycle(); }

  /// Empty with NOCOORD.
  std::optional<std::filesystem::path> trajectory() const {
    return frames_.file_of(&SavedFrame::positions);
  }

  /// The files that grow with each frame, and hold something already.
  std::vector<std::filesystem::path> filled() const { return frames_.filled(); }

  /// Gives what all checkpoints of this run will share. The exact state's memory serves as a
  /// buffer.
  void prepare(ExactState exact, std::uint64_t restart_checksum);

  /// For a simulation that was constructed anew in mid-run, from this configuration. It does not
  /// wait for the last save, which in a set may depend on a replica that is waiting for this one.
  void rebase(const Configuration& first) { new_first_ = first; }

  /// Changes all the files that it concerns, or none.
  void save(const Simulation& simulation, Save save);

  /// Begins to save what waits, if the disk is free. Returns at once, unless to throw.
  void check();
  /// Until all is saved.
  void wait();

  bool stop_requested() const { return take_stop_file(input_.files.coordinates); }

 private:
  struct Moment {
    Snapshot snapshot;
    Cell cell;
    Save save;
  };

  bool saves_restart(const Save& save) const;
  bool may_wait(const Save& save) const;
  void begin_writing(std::vector<Moment> moments);
  void finish_writing();
  void write(std::vector<Moment> moments);
  std::vector<Addition> frame_additions(std::vector<Moment>& moments) const;
  Restart restart_of(const Snapshot& snapshot, const std::optional<Box>& box) const;

  const Input& input_;
  const RunPlan& plan_;
  Journal journal_;
  FrameFiles frames_;
  FrameFormatter formatter_;
  std::filesystem::path restart_path_, checkpoint_path_, structure_path_;
  Checkpoint checkpoint_;
  std::optional<Configuration> new_first_;  ///< for the checkpoint, from the next save on
  std::vector<Moment> waiting_;
  std::string waiting_memory_;  ///< the exact state of the last that waits
  std::future<void> writing_;  ///< last, since its destructor waits for a thread that uses the rest
};

}  // namespace polmd
