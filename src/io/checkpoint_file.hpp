// The checkpoint, .ckpt: all that a .dyn file lacks. doc/restarts.md defines the format.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "io/box.hpp"
#include "io/files.hpp"

namespace polmd {

/// How far a chain of runs has come. Steps count from the start of its first run.
struct Progress {
  std::int64_t step = 0;

  /// Since this step and time, the time step and the save interval have been those below.
  std::int64_t origin_step = 0;
  double origin_time = 0;  ///< ps
  double time_step = 0;    ///< ps
  std::int64_t steps_per_frame = 0;

  std::uint64_t given_seed = 0;  ///< as RANDOMSEED would name it
  std::uint64_t seed = 0;        ///< of the random numbers

  /// The dipole solver's work since the last frame.
  std::int64_t solves = 0;
  std::int64_t iterations = 0;

  /// In ps.
  double time() const { return origin_time + static_cast<double>(step - origin_step) * time_step; }
};

/// What only the same build, device, precision and input can use.
struct ExactState {
  std::uint64_t fingerprint = 0;  ///< of those four
  /// The configuration for which the lists were laid out, which fixes the order of sums.
  std::optional<Box> first_box;
  std::vector<Vec3d> first_positions;
  std::string memory;  ///< empty if there is no exact state
};

struct Checkpoint {
  std::uint64_t restart_checksum = 0;  ///< of the .dyn file beside it; 0 if there is none
  Progress progress;
  std::optional<Box> box;
  std::vector<Vec3d> positions;   ///< Å, not wrapped
  std::vector<Vec3d> velocities;  ///< Å/ps
  ExactState exact;
};

/// Returns once the portable part is on the disk. The exact part may follow later, since a reader
/// can do without it.
void write_checkpoint(const OpenFile& file, const Checkpoint& checkpoint, bool with_exact_part);

/// Drops an exact part that is damaged. Any other damage is an `InputError`.
Checkpoint parse_checkpoint(const Source& source);

}  // namespace polmd
