// Binary trajectories in CHARMM's DCD layout.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>

#include "io/box.hpp"
#include "io/journal.hpp"

namespace polmd {

struct DcdLayout {
  std::string title;
  int atom_count = 0;
  bool periodic = false;
  double time_step = 0;              ///< ps; 0 if unknown
  std::int64_t steps_per_frame = 0;  ///< 0 if unknown
};

/// Throws an `InputError` if the file holds anything but whole frames of this many atoms, with or
/// without a cell as the layout says, in the form that `dcd_records` writes.
void check_dcd(const std::filesystem::path& path, const DcdLayout& layout);

/// All that precedes the first frame. Its length is the same for any number of frames.
std::string dcd_header(const DcdLayout& layout, std::int64_t first_step, std::int64_t frames);
/// One frame.
Pieces dcd_records(std::span<const Vec3d> vectors, const std::optional<Box>& box);

/// The records of `count` more frames, with the header if the file is new, and else its new count.
Addition dcd_frames(const std::filesystem::path& path, const DcdLayout& layout,
                    std::int64_t first_step, std::int64_t count, Pieces records);

}  // namespace polmd
