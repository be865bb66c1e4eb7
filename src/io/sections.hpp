// Files made of named sections. Each is a line "NAME LENGTH CHECKSUM", its bytes, and a line end.
#pragma once

#include <string_view>
#include <vector>

#include "io/files.hpp"

namespace polmd {

struct Section {
  std::string_view name;
  std::string_view bytes;
};

void write_section(const OpenFile& file, const Section& section);

/// Those before the first that is damaged or cut short. They point into `text`.
std::vector<Section> sound_sections(std::string_view text);

}  // namespace polmd
