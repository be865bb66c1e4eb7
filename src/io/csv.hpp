// The tables of numbers that the engine writes, whose cells hold no commas.
#pragma once

#include <vector>

#include "io/source.hpp"

namespace polmd {

/// Without the blanks and quotes that a spreadsheet may put around each.
std::vector<Token> cells_of(Token line);

}  // namespace polmd
