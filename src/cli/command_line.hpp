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

/// The words after the executable's name. If that is a link such as `dynamic`, `dynamic9` or
/// `dynamic.x`, they start with that subcommand.
std::vector<std::string> words_of(std::span<const char* const> command_line);

/// Reads the words after the program's name. Empty if they asked for help or the version, which
/// has then been printed. Throws `UsageError`.
std::optional<Invocation> read_command_line(std::span<const Command> commands,
                                            std::vector<std::string> words);

}  // namespace polmd::cli
