#include "io/checkpoint_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <future>

#include "io/checksum.hpp"
#include "io/input_error.hpp"
#include "io/sections.hpp"

namespace polmd {
namespace {

constexpr std::string_view signature = "polmd checkpoint ";
constexpr std::string_view format_version = "1\n";

/// Files outlive releases: a section that is listed here keeps its name and its meaning for good,
/// and a new one must be optional to the reader.
bool visit_portable_part(auto& checkpoint, const auto& visit) {
  auto& progress = checkpoint.progress;
  return visit("restart-checksum", checkpoint.restart_checksum) && visit("step", progress.step) &&
         visit("origin-step", progress.origin_step) && visit("origin-time", progress.origin_time) &&
         visit("time-step", progress.time_step) &&
         visit("steps-per-frame", progress.steps_per_frame) &&
         visit("given-seed", progress.given_seed) && visit("seed", progress.seed) &&
         visit("solves", progress.solves) && visit("iterations", progress.iterations) &&
         visit("box", checkpoint.box) && visit("positions", checkpoint.positions) &&
         visit("velocities", checkpoint.velocities);
}

bool visit_exact_part(auto& exact, const auto& visit) {
  return visit("exact-fingerprint", exact.fingerprint) && visit("exact-box", exact.first_box) &&
         visit("exact-positions", exact.first_positions) && visit("exact-memory", exact.memory);
}

/// Single numbers are text, and vectors are binary.
std::string encoded(auto number) {
  return fmt::format("{}", number);
}
std::string_view encoded(const std::string& bytes) {
  return bytes;
}
std::string_view encoded(const std::vector<Vec3d>& vectors) {
  return bytes_of(vectors);
}
std::string encoded(const std::optional<Box>& box) {
  return box ? std::string(bytes_of(std::vector{box->lengths, box->angles})) : "";
}

bool decode(std::string_view text, auto& number) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc{} && end == text.data() + text.size();
}
bool decode(std::string_view stored, std::string& bytes) {
  bytes = stored;
  return true;
}
bool decode(std::string_view bytes, std::vector<Vec3d>& vectors) {
  vectors.resize(bytes.size() / sizeof(Vec3d));
  return bytes.copy(reinterpret_cast<char*>(vectors.data()), bytes_of(vectors).size()) ==
         bytes.size();
}
bool decode(std::string_view bytes, std::optional<Box>& box) {
  std::vector<Vec3d> rows;
  if (decode(bytes, rows) && rows.size() == 2) box = Box{rows[0], rows[1]};
  return box || bytes.empty();
}

}  // namespace

void write_checkpoint(const OpenFile& file, const Checkpoint& checkpoint, bool with_exact_part) {
  const auto write = [&](std::string_view name, const auto& field) {
    write_section(file, {name, encoded(field)});
    return true;
  };
  file.write(std::string(signature).append(format_version));
  visit_portable_part(checkpoint, write);
  auto synced = std::async(std::launch::async, [&] { file.sync(); });
  if (with_exact_part) visit_exact_part(checkpoint.exact, write);
  synced.get();
}

Checkpoint parse_checkpoint(const Source& source) {
  const auto refusal = [&](std::string_view problem) {
    return InputError(fmt::format("{} {}", source.name, problem),
                      "move this file away to start at time 0: from the .dyn file if there is one, "
                      "else from the coordinates");
  };
  std::string_view text = source.text;
  if (!text.starts_with(signature)) throw refusal("is not a checkpoint of this engine");
  text.remove_prefix(signature.size());
  if (!text.starts_with(format_version)) throw refusal("has a format that this release lacks");

  const std::vector<Section> sections = sound_sections(text.substr(format_version.size()));
  const auto read = [&](std::string_view name, auto& field) {
    const auto section = std::ranges::find(sections, name, &Section::name);
    return section != sections.end() && decode(section->bytes, field);
  };
  Checkpoint checkpoint;
  if (!visit_portable_part(checkpoint, read) ||
      checkpoint.velocities.size() != checkpoint.positions.size()) {
    throw refusal("is damaged or cut short");
  }
  if (!visit_exact_part(checkpoint.exact, read)) checkpoint.exact = {};
  return checkpoint;
}

}  // namespace polmd
