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
  constexpr double akma_time = 0.04888821;  // ps
  Words words(dcd::title_length);
  words.front() = words.back() = 4 * dcd::header_words;
  std::string_view("CORD").copy(reinterpret_cast<char*>(&words[dcd::mark]), 4);
  words[dcd::first_step] = clamped(step);
  words[dcd::interval] = clamped(layout.steps_per_frame);
  words[dcd::time_step] =
      std::bit_cast<std::int32_t>(static_cast<float>(layout.time_step / akma_time));
  words[dcd::has_cell] = layout.periodic ? 1 : 0;
  words[dcd::charmm_version] = 24;
  return words;
}

std::int64_t frame_count(const std::filesystem::path& path, const DcdLayout& layout) {
  const Words words = words_at(path, 0, dcd::title_length + 1);
  const Words expected = first_words(layout, 0);
  const std::int64_t title_end = 4 * dcd::title_length + 8 + std::int64_t{words.back()};
  const std::int64_t frame_bytes = static_cast<std::int64_t>(length_of(path)) - title_end - 12;
  const std::int64_t per_frame =
      (layout.periodic ? 56 : 0) + 3 * (4 * std::int64_t{layout.atom_count} + 8);
  if (words[dcd::mark] != expected[dcd::mark] || words[dcd::has_cell] != expected[dcd::has_cell] ||
      words_at(path, title_end, 3) != Words{4, layout.atom_count, 4} ||
      frame_bytes % per_frame != 0) {
    throw InputError(
        fmt::format("{} does not hold whole DCD frames of {} atoms {} a cell", path.string(),
                    layout.atom_count, layout.periodic ? "with" : "without"),
        "move this file away, so that the run can start a new one");
  }
  return frame_bytes / per_frame;
}

}  // namespace

void check_dcd(const std::filesystem::path& path, const DcdLayout& layout) {
  if (length_of(path) > 0) frame_count(path, layout);
}

Addition dcd_frame(const std::filesystem::path& path, const DcdLayout& layout, std::int64_t step,
                   std::span<const Vec3d> vectors, const std::optional<Box>& box) {
  Addition frame{path, {}};
  const bool is_first = length_of(path) == 0;
  Words words = is_first ? first_words(layout, step) : words_at(path, 0, dcd::last_step + 1);
  const std::int64_t before = is_first ? 0 : frame_count(path, layout);
  words[dcd::frames] = clamped(before + 1);
  words[dcd::last_step] = clamped(words[dcd::first_step] + before * words[dcd::interval]);
  if (is_first) {
    std::string title = layout.title;
    title.resize(80, ' ');
    frame.bytes = {std::string(bytes_of(words)), record(std::string(bytes_of(Words{1})) + title),
                   record(bytes_of(Words{layout.atom_count}))};
  } else {
    frame.header = bytes_of(words);
  }

  if (box) {
    const auto [lengths, angles] = *box;
    frame.bytes.push_back(record(
        bytes_of(std::vector{lengths.x, angles.z, lengths.y, angles.y, angles.x, lengths.z})));
  }
  std::vector<float> column(vectors.size());
  for (int axis = 0; axis < 3; ++axis) {
    std::ranges::transform(vectors, column.begin(), [axis](const Vec3d& vector) {
      return static_cast<float>(vector[axis]);
    });
    frame.bytes.push_back(record(bytes_of(column)));
  }
  return frame;
}

}  // namespace polmd
