// Whether a run can add frames to a text trajectory that exists.
#pragma once

#include <filesystem>

#include "io/xyz_writer.hpp"

namespace polmd {

/// Throws an `InputError` if the file holds frames of another number of atoms, or ends in a torn
/// frame, after which readers would reach no other.
void check_archive(const std::filesystem::path& path, const FrameFormatter& formatter,
                   int atom_count);

}  // namespace polmd
