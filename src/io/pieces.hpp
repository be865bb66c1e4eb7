// Long texts, made by several threads and never joined in memory.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

namespace polmd {

/// The contents of a file are these, end to end.
using Pieces = std::vector<std::string>;

/// Adds the text of lines 0 to `count` − 1. `lines(first, end)` gives that of a range, and is
/// called from several threads.
void add_lines(Pieces& pieces, std::size_t count,
               const std::function<std::string(std::size_t, std::size_t)>& lines);

}  // namespace polmd
