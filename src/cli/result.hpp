// With --json, standard output holds one JSON object in place of the text. A subcommand prints its
// text and records its result either way.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "cli/json.hpp"

namespace polmd::cli {

/// Whether what is recorded will be printed. Only results that are costly to build need ask.
bool wants_json();

/// Sets a member of the result. A name is in lower case, and ends in the unit of its value.
void record(std::string_view name, Json value);

/// Adds to the member "frames", which is written as it grows, so that any number of them fit.
void record_frame(const Json& frame);

/// Prints a warning, and adds it to the member "warnings".
void warn(std::string_view message);
/// The same for lines that are worded as warnings already.
void pass_on_warnings(std::span<const std::string> lines);

/// Discards all text that is printed to standard output from now on.
void begin_json();

/// For all MPI ranks but the first: discards the text, the warnings and the result from now on.
void fall_silent();

/// Ends the object with its warnings and status. Throws if any of it could not be written.
void end_json(std::optional<std::string_view> failure);

}  // namespace polmd::cli
