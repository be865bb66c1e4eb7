// For the subcommands that report on every frame of an archive.
#pragma once

#include <functional>

#include "cli/json.hpp"
#include "model/input.hpp"

namespace polmd::cli {

/// Calls `report` for each frame, under a heading from the second on, and flushes what it prints.
/// It adds to the JSON object of the frame. A frame at which the forces fail is named and saved.
void for_each_frame(const Input& input,
                    const std::function<void(const Configuration&, Json&)>& report);

}  // namespace polmd::cli
