#include "io/xyz_reader.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include <fmt/format.h>

#include "io/atom_line.hpp"
#include "io/input_error.hpp"
#include "io/limits.hpp"
#include "io/numbers.hpp"

namespace polmd {
namespace {

bool has_content(const Token& line) {
  const std::string_view text = trim(line).text;
  return !text.empty() && !starts_comment(text.front());
}

/// The words of a box line, which are at most six numbers; none for any other line.
std::vector<Token> box_numbers(const Token& line) {
  LineWords words(line);
  std::vector<Token> numbers;
  for (Token word = words.next_real(); !word.text.empty(); word = words.next_real()) {
    if (numbers.size() == 6 || !parse_real(word.text)) return {};
    numbers.push_back(word);
  }
  return numbers;
}

bool is_atom_line(const Token& line) {
  LineWords words(line);
  words.next();
  words.next_name();
  for (int field = 0; field < 4; ++field) {
    if (!parse_real(words.next_real().text)) return false;
  }
  return true;
}

/// Finds atoms by their labels, which are usually just 1, 2, 3, ….
class Labels {
 public:
  Labels(const std::vector<int>& labels, const FrameReader& reader)
      : count_(static_cast<int>(labels.size())) {
    int in_order = 0;
    while (in_order < count_ && labels[in_order] == in_order + 1) ++in_order;
    if (in_order == count_) return;
    for (int atom = 0; atom < count_; ++atom) {
      if (!atoms_.emplace(labels[atom], atom).second) {
        throw InputError(reader.atom_line(atom),
                         fmt::format("two atoms have the number {}", labels[atom]));
      }
    }
  }

  bool consecutive() const { return atoms_.empty(); }

  std::optional<int> find(int label) const {
    if (consecutive()) return label >= 1 && label <= count_ ? label - 1 : std::optional<int>();
    const auto found = atoms_.find(label);
    return found != atoms_.end() ? found->second : std::optional<int>();
  }

 private:
  int count_;
  std::unordered_map<int, int> atoms_;
};

IndexRows resolve_bonds(const IndexRows& listed, const Labels& labels, const FrameReader& reader) {
  std::vector<std::pair<int, int>> pairs;
  pairs.reserve(2 * listed.entries.size());
  for (int atom = 0; atom < listed.size(); ++atom) {
    for (const int label : listed[atom]) {
      const auto partner = labels.find(label);
      if (!partner && label == 0) continue;  // some programs pad the list with zeros
      if (!partner) {
        throw InputError(reader.atom_line(atom),
                         fmt::format("bond to atom {}, which does not exist", label));
      }
      if (*partner == atom) {
        throw InputError(reader.atom_line(atom), fmt::format("atom {} is bonded to itself", label));
      }
      pairs.emplace_back(atom, *partner);
      pairs.emplace_back(*partner, atom);
    }
  }
  IndexRows bonds = IndexRows::from_pairs(listed.size(), pairs);
  for (int atom = 0; atom < bonds.size(); ++atom) {
    if (std::ssize(bonds[atom]) > limits::bonds_per_atom) {
      throw InputError(reader.atom_line(atom),
                       fmt::format("an atom may have at most {} bonds", limits::bonds_per_atom));
    }
  }
  return bonds;
}

}  // namespace

FrameReader::FrameReader(const std::filesystem::path& path) : lines_(path) {}

FrameReader::FrameReader(Source source) : lines_(std::move(source)) {}

/// The first line that is not yet used and holds more than a comment. It is valid until the next
/// line is read; resetting `ahead_` uses it up.
std::optional<Token> FrameReader::peek_line() {
  std::string& text = source_->text;
  const auto line_at = [&](std::size_t start) {
    Token rest{source_.get(), std::string_view(text).substr(start)};
    return take_line(rest);
  };
  if (ahead_) return line_at(*ahead_);
  while (const auto next = lines_.next()) {
    const std::size_t start = text.size();
    text.append(*next).push_back('\n');
    if (const Token line = line_at(start); has_content(line)) {
      ahead_ = start;
      return line;
    }
  }
  return {};
}

std::optional<Frame> FrameReader::next() {
  const bool first = lines_.count() == 0;
  if (!peek_line()) {
    if (first) throw InputError(fmt::format("{} is empty", source_->name));
    return {};
  }
  source_->text.erase(0, std::exchange(ahead_, std::nullopt).value_or(0));
  source_->first_line = lines_.count();

  Frame frame;
  Token heading = count_line();
  const Token count_word = take_word(heading);
  const int count = to_int(count_word, "the number of atoms");
  if (count <= 0 || count > limits::atoms) {
    throw InputError(count_word,
                     fmt::format("the number of atoms must be from 1 to {}", limits::atoms));
  }
  frame.title = trim(heading).text;

  const auto second = peek_line();
  const std::vector<Token> numbers = second ? box_numbers(*second) : std::vector<Token>();
  has_box_ = !numbers.empty();
  if (has_box_) {
    frame.box = parse_box(numbers);
    ahead_.reset();
  }

  std::vector<int> numbering;
  IndexRows listed;
  for (int atom = 0; atom < count; ++atom) {
    const auto line = peek_line();
    if (!line) {
      throw InputError(count_line(),
                       fmt::format("the file ends after {} of {} atoms", atom, count));
    }
    const auto [label, position, type] = parse_atom_line(*line, listed.entries);
    ahead_.reset();
    listed.end_row();
    numbering.push_back(label);
    frame.positions.push_back(position);
    frame.types.push_back(type);
  }
  check_what_follows(frame);

  const Labels labels(numbering, *this);
  frame.renumbered = !labels.consecutive();
  frame.bonds = resolve_bonds(listed, labels, *this);
  return frame;
}

/// Only another frame may follow a frame.
void FrameReader::check_what_follows(const Frame& frame) {
  const auto line = peek_line();
  if (!line) return;
  Token rest = *line;
  const Token word = take_word(rest);
  const auto count = std::ssize(frame.positions);
  if (is_atom_line(*line) && parse_integer(word.text) != count) {
    throw InputError(*line, fmt::format("more atoms follow the {} that line {} announces", count,
                                        source_->first_line));
  }
  to_int(word, "the end of the file, or the atom count of another frame");
}

Token FrameReader::content_line(int index) const {
  Token rest{source_.get(), source_->text};
  while (!rest.text.empty()) {
    const Token line = take_line(rest);
    if (has_content(line) && index-- == 0) return trim(line);
  }
  return rest;
}

Token FrameReader::count_line() const {
  return content_line(0);
}

std::vector<Token> FrameReader::atom_lines() const {
  std::vector<Token> lines;
  for (Token rest = atom_line(0).through(Token{source_.get(), source_->text});
       !rest.text.empty();) {
    if (const Token line = take_line(rest); has_content(line)) lines.push_back(line);
  }
  return lines;
}

Token FrameReader::atom_line(int atom) const {
  return content_line(atom + (has_box_ ? 2 : 1));
}

}  // namespace polmd
