#include "io/dyn_file.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <stdexcept>

#include <fmt/format.h>

#include "io/input_error.hpp"
#include "io/numbers.hpp"

namespace polmd {
namespace {

struct Block {
  std::string_view heading;
  std::vector<Vec3d> Restart::* vectors;
};

constexpr std::array vector_blocks{
    Block{"Current Atomic Positions", &Restart::positions},
    Block{"Current Atomic Velocities", &Restart::velocities},
    Block{"Current Atomic Accelerations", &Restart::accelerations},
    Block{"Alternate Atomic Accelerations", &Restart::alternate_accelerations},
};

/// The lines of a restart file that are not blank.
class Lines {
 public:
  explicit Lines(const Source& source)
      : rest_{&source, source.text}, last_{&source, rest_.text.substr(0, 0)} {}

  Token next() {
    const Token line = take_filled_line(rest_);
    if (line.text.empty()) throw InputError(last_.end(), "the restart file is cut short");
    return last_ = line;
  }

  /// Headings are known by their place, since their wording differs among programs.
  void skip_heading(std::string_view heading) {
    const Token line = next();
    if (!is_letter(line.text.front())) {
      throw InputError(line, fmt::format("expected the heading \"{}\"", heading));
    }
  }

  std::array<Token, 3> next_triple() {
    Token rest = next();
    const std::array triple{take_word(rest), take_word(rest), take_word(rest)};
    if (!rest.text.empty()) throw InputError(trim(rest), "expected three numbers on this line");
    return triple;
  }

 private:
  Token rest_;
  Token last_;
};

constexpr std::size_t real_width = 26;

/// Fortran's form 0.ddd…D+ee, from the shortest digits that give the value back, in a blank field.
void place_real(char* field, double value) {
  if (!std::isfinite(value)) throw std::domain_error("a restart file cannot hold NaN or infinity");
  constexpr std::size_t decimals = 17;
  std::array<char, 32> buffer{};
  const char* const end =
      std::to_chars(buffer.begin(), buffer.end(), std::abs(value), std::chars_format::scientific)
          .ptr;
  const std::string_view shortest(buffer.data(), end);  // d[.ddd]e±xx
  const std::size_t mark = shortest.rfind('e');
  const auto exponent = value == 0 ? 0 : parse_integer(shortest.substr(mark + 1)).value_or(0) + 1;
  const fmt::format_int magnitude(std::abs(exponent));

  char* const digits = field + (magnitude.size() < 3 ? 5 : 4);
  std::copy_n(std::signbit(value) ? "-0." : " 0.", 3, digits - 3);
  std::fill_n(digits, decimals, '0');
  digits[0] = shortest.front();
  if (mark > 1) shortest.copy(digits + 1, mark - 2, 2);
  std::copy_n(exponent < 0 ? "D-0" : "D+0", 3, digits + decimals);
  std::copy_n(magnitude.data(), magnitude.size(), field + real_width - magnitude.size());
}

std::string lines_of(std::span<const Vec3d> vectors) {
  std::string text(vectors.size() * (3 * real_width + 1), ' ');
  char* field = text.data();
  for (const Vec3d& vector : vectors) {
    for (int axis = 0; axis < 3; ++axis, field += real_width) place_real(field, vector[axis]);
    *field++ = '\n';
  }
  return text;
}

}  // namespace

Restart parse_restart(const Source& source, int atom_count) {
  Lines lines(source);
  Restart restart;
  lines.skip_heading("Number of Atoms and Title");
  Token heading = lines.next();
  const Token count_word = take_word(heading);
  if (const int count = to_int(count_word, "the number of atoms"); count != atom_count) {
    throw InputError(
        count_word,
        fmt::format("the restart file has {} atoms, but the system has {}", count, atom_count),
        "move this file away to start from the coordinate file");
  }
  restart.title = trim(heading).text;

  lines.skip_heading("Periodic Box Dimensions");
  std::array<Token, 6> box;
  std::ranges::copy(lines.next_triple(), box.begin());
  std::ranges::copy(lines.next_triple(), box.begin() + 3);
  restart.box = parse_box(box);

  for (const Block& block : vector_blocks) {
    lines.skip_heading(block.heading);
    std::vector<Vec3d>& vectors = restart.*block.vectors;
    for (int atom = 0; atom < atom_count; ++atom) {
      const auto [x, y, z] = lines.next_triple();
      vectors.push_back({to_real(x), to_real(y), to_real(z)});
    }
  }
  return restart;
}

Pieces format_restart(const Restart& restart) {
  const Box box = restart.box.value_or(Box{});
  Pieces text{fmt::format(" Number of Atoms and Title :\n{:6}{}{}\n Periodic Box Dimensions :\n{}",
                          restart.positions.size(), restart.title.empty() ? "" : "  ",
                          restart.title, lines_of(std::array{box.lengths, box.angles}))};
  for (const Block& block : vector_blocks) {
    text.push_back(fmt::format(" {} :\n", block.heading));
    const std::span<const Vec3d> vectors = restart.*block.vectors;
    add_lines(text, vectors.size(), [&](std::size_t first, std::size_t end) {
      return lines_of(vectors.subspan(first, end - first));
    });
  }
  return text;
}

}  // namespace polmd
