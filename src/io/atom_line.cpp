#include "io/atom_line.hpp"

#include <cmath>

#include "io/input_error.hpp"
#include "io/numbers.hpp"

namespace polmd {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

}  // namespace

LineWords::LineWords(const Token& line)
    : rest_(line), commas_part_(line.text.find(',') != nowhere && line.text.find('.') != nowhere) {}

Token LineWords::cut(Token word, std::size_t length) {
  word.text = word.text.substr(0, length);
  rest_ = word.end().through(rest_);
  return word;
}

Token LineWords::next() {
  Token word = take_word(rest_);
  while (commas_part_ && word.text.starts_with(',')) {
    cut(word, 1);
    word = take_word(rest_);
  }
  if (!word.text.empty() && starts_comment(word.text.front())) return cut(word, 0);
  return commas_part_ ? cut(word, word.text.find(',')) : word;
}

Token LineWords::next_real() {
  const Token word = next();
  const std::size_t point = word.text.find('.');
  const std::size_t last_point = word.text.rfind('.');
  if (point == last_point) return word;
  // The columns of a line all have as many characters after the point.
  const std::size_t length = point + word.text.size() - last_point;
  return length < word.text.find('.', point + 1) ? cut(word, length) : word;
}

Token LineWords::next_name() {
  const Token word = next();
  constexpr std::size_t name_columns = 3;
  constexpr std::size_t number_columns = 12;
  const bool touches = word.text.size() >= name_columns + number_columns &&
                       word.text.find('.', name_columns) != nowhere;
  return touches ? cut(word, name_columns) : word;
}

AtomLine parse_atom_line(const Token& line, std::vector<int>& bonded) {
  LineWords words(line);
  AtomLine atom;
  atom.label = to_int(words.next(), "an atom number");
  const Token name = words.next_name();
  if (name.text.find('.') != nowhere && parse_real(name.text)) {
    throw InputError(name, "expected the name of the atom");
  }
  for (int axis = 0; axis < 3; ++axis) {
    const Token number = words.next_real();
    atom.position[axis] = to_real(number, "a coordinate");
    if (std::abs(atom.position[axis]) > farthest_coordinate) {
      throw InputError(number, "this coordinate is too large");
    }
  }
  atom.type = to_int(words.next(), "an atom type");
  // A word after the numbers, such as a residue name, starts a note.
  for (Token word = words.next(); !word.text.empty() && !is_letter(word.text.front());
       word = words.next()) {
    bonded.push_back(to_int(word, "the number of a bonded atom"));
  }
  return atom;
}

}  // namespace polmd
