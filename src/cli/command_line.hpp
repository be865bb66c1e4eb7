#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cli/command.hpp"

namespace polmd::cli {

struct Invocation {
  const Command* command = nullptr;
  Arguments arguments;
};

/// Reads the words after the program's name. Empty if they asked for help or the version, which
/// has then been printed. Throws `UsageError`.
std::optional<Invocation> read_command_line(std::span<const Command> commands,
                                            std::vector<std::string> words);

}  // namespace polmd::cli
