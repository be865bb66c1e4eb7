#include "io/dcd_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <limits>
#include <vector>

#include "io/checksum.hpp"
#include "io/dcd_header.hpp"
#include "io/input_error.hpp"

namespace polmd {
namespace {

using Words = std::vector<std::int32_t>;

/// Fortran puts the length of a record before and after it.
std::string record(std::string_view bytes) {
  const std::string length(bytes_of(Words{static_cast<std::int32_t>(bytes.size())}));
  return std::string(length).append(bytes).append(length);
}

std::int32_t clamped(std::int64_t count) {
  return static_cast<std::int32_t>(
      std::min<std::int64_t>(count, std::numeric_limits<std::int32_t>::max()));
}

Words words_at(const std::filesystem::path& path, std::uintmax_t offset, std::size_t count) {
  Words words(count);
  read_bytes(path, offset, 4 * count).copy(reinterpret_cast<char*>(words.data()), 4 * count);
  return words;
}

/// The first record, with its two lengths.
Words first_words(const DcdLayout& layout, std::int64_t step) {
  Words words(dcd::title_length);
  words.front() = words.back() = 4 * dcd::header_words;
  std::string_view("CORD").copy(reinterpret_cast<char*>(&words[dcd::mark]), 4);
  words[dcd::first_step] = clamped(step);
  // MDAnalysis divides by the interval, so an unknown one is 1, as in Tinker's files.
  words[dcd::interval] = clamped(std::max<std::int64_t>(layout.steps_per_frame, 1));
  words[dcd::time_step] =
      std::bit_cast<std::int32_t>(static_cast<float>(layout.time_step / dcd::time_unit));
  words[dcd::has_cell] = layout.periodic ? 1 : 0;
  words[dcd::charmm_version] = 24;
  return words;
}

void count_frames(Words& words, std::int64_t frames) {
  words[dcd::frames] = clamped(frames);
  words[dcd::last_step] = clamped(words[dcd::first_step] + (frames - 1) * words[dcd::interval]);
}

/// Of a record with its two lengths.
constexpr std::int64_t record_size(std::int64_t bytes) {
  return 4 + bytes + 4;
}

std::int64_t frame_count(const std::filesystem::path& path, const DcdLayout& layout) {
  const Words words = words_at(path, 0, dcd::title_length + 1);
  const Words expected = first_words(layout, 0);
  const auto agrees = [&](int place) { return words[place] == expected[place]; };
  const std::int64_t title_end = 4 * dcd::title_length + record_size(words[dcd::title_length]);
  const std::int64_t all_frames =
      static_cast<std::int64_t>(length_of(path)) - title_end - record_size(4);
  const std::int64_t one_frame = (layout.periodic ? record_size(6 * 8) : 0) +
                                 3 * record_size(4 * std::int64_t{layout.atom_count});
  constexpr std::string_view hint = "move this file away, so that the run can start a new one";
  if (!agrees(dcd::mark) || !agrees(dcd::has_cell) ||
      words_at(path, title_end, 3) != Words{4, layout.atom_count, 4} ||
      all_frames % one_frame != 0) {
    throw InputError(
        fmt::format("{} does not hold whole DCD frames of {} atoms {} a cell", path.string(),
                    layout.atom_count, layout.periodic ? "with" : "without"),
        hint);
  }
  if (!agrees(dcd::fixed_atoms) || !agrees(dcd::has_fourth_axis) ||
      (layout.periodic && words[dcd::charmm_version] > dcd::last_version_with_angles)) {
    throw InputError(path.string() + " holds DCD frames in a layout that can only be read", hint);
  }
  return all_frames / one_frame;
}

}  // namespace

void check_dcd(const std::filesystem::path& path, const DcdLayout& layout) {
  if (length_of(path) > 0) frame_count(path, layout);
}

std::string dcd_header(const DcdLayout& layout, std::int64_t first_step, std::int64_t frames) {
  Words words = first_words(layout, first_step);
  count_frames(words, frames);
  std::string title = layout.title;
  title.resize(80, ' ');
  return std::string(bytes_of(words)) + record(std::string(bytes_of(Words{1})) + title) +
         record(bytes_of(Words{layout.atom_count}));
}

Pieces dcd_records(std::span<const Vec3d> vectors, const std::optional<Box>& box) {
  Pieces records;
  if (box) {
    const auto [lengths, angles] = *box;
    records.push_back(record(
        bytes_of(std::vector{lengths.x, angles.z, lengths.y, angles.y, angles.x, lengths.z})));
  }
  std::vector<float> column(vectors.size());
  for (int axis = 0; axis < 3; ++axis) {
    std::ranges::transform(vectors, column.begin(), [axis](const Vec3d& vector) {
      return static_cast<float>(vector[axis]);
    });
    records.push_back(record(bytes_of(column)));
  }
  return records;
}

Addition dcd_frames(const std::filesystem::path& path, const DcdLayout& layout,
                    std::int64_t first_step, std::int64_t count, Pieces records) {
  Addition frames{path, std::move(records)};
  if (length_of(path) == 0) {
    frames.bytes.insert(frames.bytes.begin(), dcd_header(layout, first_step, count));
  } else {
    Words words = words_at(path, 0, dcd::last_step + 1);
    count_frames(words, frame_count(path, layout) + count);
    frames.header = bytes_of(words);
  }
  return frames;
}

}  // namespace polmd
