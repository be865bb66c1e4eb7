// Where a run begins, and how it continues the runs before it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "io/checkpoint_file.hpp"
#include "tasks/dynamic_plan.hpp"

namespace polmd {

struct RunStart {
  std::filesystem::path file;  ///< the checkpoint or the restart file; empty for the coordinates
  Configuration configuration;
  std::vector<Vec3d> velocities;  ///< empty for the coordinates
  std::uint64_t restart_checksum = 0;
  Progress progress;
  ExactState exact;
  std::int64_t steps = 0;  ///< that this run is to take
};

/// From a step to the next one that saves a frame, in the rhythm of a run that has started.
inline std::int64_t steps_to_frame(const Progress& progress, std::int64_t step) {
  return progress.steps_per_frame - (step - progress.origin_step) % progress.steps_per_frame;
}

inline bool saves_frame(const Progress& progress, std::int64_t step) {
  return steps_to_frame(progress, step - 1) == 1;
}

std::filesystem::path checkpoint_path(const Input& input);

/// From the checkpoint if it belongs to the restart file, else from the restart file, else from the
/// coordinates.
RunStart read_start(const Input& input, const RunPlan& plan);

}  // namespace polmd
