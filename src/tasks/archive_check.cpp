#include "tasks/archive_check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "io/atom_line.hpp"
#include "io/files.hpp"
#include "io/input_error.hpp"
#include "io/numbers.hpp"

namespace polmd {
namespace {

std::vector<std::string> words_of(const Token& line) {
  std::vector<std::string> all;
  LineWords words(line);
  for (Token word = words.next_real(); !word.text.empty(); word = words.next_real()) {
    all.emplace_back(word.text);
  }
  return all;
}

/// The last line that holds more than a comment.
struct LastLine {
  std::vector<std::string> words;
  bool has_end = false;
};

LastLine last_line(std::string_view text) {
  LastLine last;
  for (Token rest{nullptr, text}; !rest.text.empty();) {
    const Token line = take_line(rest);
    std::vector<std::string> words = words_of(line);
    if (!words.empty()) last = {std::move(words), line.text.end() != text.end()};
  }
  return last;
}

/// Whether the file ends with the line of the last atom. A line without its end is whole if it has
/// the type and the bonds that this run would write.
bool ends_with_frame(const std::filesystem::path& path, const FrameFormatter& formatter,
                     int atom_count) {
  constexpr std::uintmax_t tail = 1 << 16;
  constexpr std::ptrdiff_t type_column = 5;
  const std::uintmax_t length = length_of(path);
  const auto [words, has_end] = last_line(read_bytes(path, length - std::min(length, tail), tail));
  if (words.empty()) return length <= tail;
  const auto is_number = [](const std::string& word) { return parse_real(word).has_value(); };
  if (std::ssize(words) < type_column || parse_int(words[0]) != atom_count ||
      !std::all_of(words.begin() + 2, words.begin() + type_column, is_number)) {
    return false;
  }
  if (has_end) return true;
  const LastLine whole = last_line(formatter.format(std::vector<Vec3d>(atom_count), {}).back());
  return std::equal(words.begin() + type_column, words.end(), whole.words.begin() + type_column,
                    whole.words.end());
}

}  // namespace

void check_archive(const std::filesystem::path& path, const FrameFormatter& formatter,
                   int atom_count) {
  if (length_of(path) == 0) return;
  const Source start{path.string(), read_bytes(path, 0, 240)};
  Token rest{&start, start.text};
  Token line = take_line(rest);
  const Token word = take_word(line);
  if (!word.text.empty() && parse_int(word.text) != atom_count) {
    throw InputError(word, fmt::format("this run would add frames of {} atoms", atom_count),
                     "move this file away, so that the run can start a new one");
  }
  if (!ends_with_frame(path, formatter, atom_count)) {
    throw InputError(
        fmt::format("{} does not end with a whole frame of {} atoms", path.string(), atom_count),
        "remove the torn frame, or move this file away, so that the run can start a new one");
  }
}

}  // namespace polmd
