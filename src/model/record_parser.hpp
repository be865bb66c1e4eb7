#pragma once

#include <vector>

#include "model/messages.hpp"
#include "model/record.hpp"

namespace polmd {

/// The records of a key or parameter file. Only a parameter file may hold prose.
std::vector<Record> parse_records(const Source& source, bool is_key_file, Messages& messages);

}  // namespace polmd
