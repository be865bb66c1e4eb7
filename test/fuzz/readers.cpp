#include "fuzz/readers.hpp"

#include <fcntl.h>

#include <cstdint>
#include <string>

#include "io/checkpoint_file.hpp"
#include "io/dcd_reader.hpp"
#include "io/dyn_file.hpp"
#include "io/input_error.hpp"
#include "io/sections.hpp"
#include "io/snap_files.hpp"
#include "io/trajectory_reader.hpp"
#include "model/constraints.hpp"
#include "model/input.hpp"
#include "support/files.hpp"

namespace polmd::test {
namespace {

std::string take_part(std::string_view& rest) {
  std::string part(rest.substr(0, rest.find('\f')));
  rest.remove_prefix(std::min(part.size() + 1, rest.size()));
  return part;
}

const TemporaryFolder& scratch() {
  static const TemporaryFolder folder;
  return folder;
}

void read_system(std::string_view rest) {
  const std::string coordinates = take_part(rest);
  // Random text must not name files to be opened.
  const std::string words = lower_case(rest);
  if (words.find("parameter") != std::string::npos || words.find("snap") != std::string::npos) {
    return;
  }
  const std::string key = take_part(rest);
  assign_constraints(load_text(coordinates, key, std::string(rest), Use::dynamics));
}

void read_archive(std::string_view text) {
  TrajectoryReader reader(Source{"x.arc", std::string(text)});
  while (reader.next() != nullptr) reader.place();
}

void read_dcd(std::string_view bytes) {
  DcdReader reader(scratch().write("x.dcd", bytes));
  if (reader.atom_count() > 1000) return;  // its callers compare the count with an .xyz file
  std::vector<Vec3d> positions;
  std::optional<Box> box;
  while (reader.next(positions, box)) reader.place();
}

void read_sections(std::string_view rest) {
  const auto path = scratch().write("x.ckpt", "polmd checkpoint 1\n");
  const OpenFile file(path, O_WRONLY | O_APPEND);
  while (!rest.empty()) write_section(file, {take_part(rest), take_part(rest)});
  parse_checkpoint(read_source(path));
}

void read_snap(std::string_view rest) {
  const SnapSettings settings = read_snap_settings({"x.snapparam", take_part(rest)});
  read_snap_blocks({"x.snapcoeff", std::string(rest)}, settings);
}

}  // namespace

void read_anything(std::string_view input) {
  const std::string reader = take_part(input);
  if (reader == "system") read_system(input);
  if (reader == "archive") read_archive(input);
  if (reader == "dcd") read_dcd(input);
  if (reader == "restart") parse_restart({"x.dyn", std::string(input)}, 2);
  if (reader == "checkpoint") parse_checkpoint({"x.ckpt", std::string(input)});
  if (reader == "sections") read_sections(input);
  if (reader == "snap") read_snap(input);
}

}  // namespace polmd::test

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t count) {
  try {
    polmd::test::read_anything({reinterpret_cast<const char*>(bytes), count});
  } catch (const polmd::InputError&) {  // NOLINT(bugprone-empty-catch): a refusal is a right answer
  }
  return 0;
}
