// Copies frames from one trajectory file to another, holding one at a time.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <limits>
#include <optional>

#include "io/trajectory_reader.hpp"

namespace polmd {

enum class FrameFormat : std::uint8_t { xyz, arc, dcd, pdb };

/// By the extension, in any letter case and with any version.
std::optional<FrameFormat> format_of(const std::filesystem::path& path);

/// Frames count from 1.
struct FrameChoice {
  std::int64_t first = 1;
  std::int64_t last = std::numeric_limits<std::int64_t>::max();
  std::int64_t every = 1;
  bool only_final = false;  ///< in place of the others
};

/// Returns the number of frames written. The output appears whole or not at all, and replaces any
/// file of its name. `observe` gets the number of each frame that is read.
std::int64_t convert_frames(TrajectoryReader& reader, const FrameChoice& choice,
                            const std::filesystem::path& output, FrameFormat format,
                            const std::function<void(std::int64_t)>& observe);

}  // namespace polmd
