#include "io/sections.hpp"

#include <fmt/format.h>

#include <charconv>
#include <string>

#include "io/checksum.hpp"

namespace polmd {
namespace {

std::string heading_of(const Section& section) {
  return fmt::format("{} {} {:016x}\n", section.name, section.bytes.size(),
                     Checksum().add(section.name).add(section.bytes).value());
}

}  // namespace

void write_section(const OpenFile& file, const Section& section) {
  file.write(heading_of(section));
  file.write(section.bytes);
  file.write("\n");
}

std::vector<Section> sound_sections(std::string_view text) {
  std::vector<Section> sections;
  while (true) {
    const std::string_view heading = text.substr(0, text.find('\n') + 1);
    const std::size_t blank = heading.find(' ');
    if (blank == std::string_view::npos) return sections;
    std::size_t length = 0;
    std::from_chars(heading.data() + blank + 1, heading.data() + heading.size(), length);
    text.remove_prefix(heading.size());
    const Section section{heading.substr(0, blank), text.substr(0, length)};
    if (length >= text.size() || heading != heading_of(section)) return sections;
    sections.push_back(section);
    text.remove_prefix(length + 1);
  }
}

}  // namespace polmd
