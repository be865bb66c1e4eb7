#include "model/record_parser.hpp"

#include <algorithm>
#include <cctype>
#include <cstdint>
#include <set>
#include <string>

#include <fmt/format.h>

#include "io/numbers.hpp"
#include "model/keyword_index.hpp"

namespace polmd {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

/// What ends a field, besides a blank.
enum class Syntax : std::uint8_t {
  values,     ///< a comma, "=" or a comment
  symbols,    ///< the same, but for a word only a comma: OPLS has the symbols "C=", "C!" and "C#"
  free_text,  ///< nothing, as in a path
};

Syntax syntax_of(const KeywordName& entry) {
  if (entry.name() == "atom") return Syntax::symbols;
  return entry.keyword->value == Value::text ? Syntax::free_text : Syntax::values;
}

/// Takes the next field off `rest`; nothing once only a comment is left. Quotes hold a field
/// together.
std::optional<Token> take_field(Token& rest, Syntax syntax = Syntax::values) {
  std::string_view& text = rest.text;
  const bool free_text = syntax == Syntax::free_text;
  const auto parts = [&](char c) { return is_blank(c) || (!free_text && (c == ',' || c == '=')); };
  while (!text.empty() && (parts(text.front()) || text.front() == '=')) text.remove_prefix(1);
  if (text.empty() || starts_comment(text.front())) return {};

  const bool quoted = text.front() == '"' || text.front() == '\'';
  if (const std::size_t close = quoted ? text.find(text.front(), 1) : nowhere; close != nowhere) {
    const Token field{rest.source, text.substr(1, close - 1)};
    text.remove_prefix(close + 1);
    return field;
  }
  const bool is_symbol = syntax == Syntax::symbols && is_letter(text.front());
  const auto ends = [&](char c) {
    return is_symbol ? is_blank(c) || c == ',' : parts(c) || (!free_text && starts_comment(c));
  };
  const Token field{rest.source, {text.begin(), std::ranges::find_if(text, ends)}};
  text.remove_prefix(field.text.size());
  return field;
}

std::vector<Token> fields_of(Token rest, Syntax syntax = Syntax::values) {
  std::vector<Token> fields;
  fields.reserve(8);
  while (const auto field = take_field(rest, syntax)) fields.push_back(*field);
  return fields;
}

bool is_number(const Token& token) {
  return parse_real(token.text).has_value();
}

/// Whether a field is a word rather than a number, or a damaged one such as "O.5", "NaN" or "****".
bool is_word(const Token& token) {
  const std::string_view text = token.text;
  if (text.empty()) return true;
  if (is_digit(text.front()) || text.starts_with("**")) return false;
  if (std::ranges::none_of(text, is_digit)) {
    const std::string word = lower_case(text);
    return word.find("nan") > 1 && word.find("inf") > 1;
  }
  const std::size_t point = text.find('.');
  const bool has_decimals =
      point != nowhere && point + 1 < text.size() && is_digit(text[point + 1]);
  return !has_decimals && (is_letter(text.front()) || text.front() == '(');
}

/// Whether a field starts with punctuation, as banners and other languages' comments do.
bool is_mark(const Token& token) {
  return token.text.empty() || std::ispunct(static_cast<unsigned char>(token.text.front())) != 0;
}

/// Drops a note after the numbers. A word just before another number stays, as a mistake.
void drop_note(std::vector<Token>& fields) {
  if (fields.empty()) return;
  const auto note = std::find_if(fields.begin() + 1, fields.end(), is_word);
  if (note != fields.end() && (note + 1 == fields.end() || !is_number(note[1]))) {
    fields.erase(note, fields.end());
  }
}

/// "500,0" might be one number or two, unless other numbers on the line have decimal points.
void refuse_decimal_commas(const Record& record) {
  const auto has_point = [](const Token& field) { return field.text.find('.') != nowhere; };
  if (std::ranges::any_of(record.fields, has_point)) return;
  std::size_t commas = 0;
  std::size_t first = 0;
  for (std::size_t i = record.size(); i-- > 1;) {
    const Token& field = record.fields[i];
    const std::size_t gap =
        record.fields[i - 1].end().through(field).text.size() - field.text.size();
    if (gap != 1 || field.preceding() != ',') continue;
    ++commas;
    first = i - 1;
  }
  // Three or more numbers with nothing but commas between them are a list.
  if (commas > 0 && (commas + 1 < record.size() || record.size() == 2)) {
    throw record.error_at(first, "this comma might be a decimal mark",
                          "write decimals with a point, and put blanks between numbers");
  }
}

class Parser {
 public:
  Parser(const Source& source, bool is_key_file, Messages& messages)
      : rest_{&source, source.text}, is_key_file_(is_key_file), messages_(messages) {}

  std::vector<Record> parse() && {
    if (const std::size_t zero = rest_.text.find('\0'); zero != nowhere) {
      throw InputError({rest_.source, rest_.text.substr(zero, 0)}, "this is not plain text",
                       "save the file as ASCII or UTF-8");
    }
    while (!rest_.text.empty()) {
      Token line = take_line(rest_);
      const auto word = take_field(line);
      if (!word) continue;
      if (const KeywordName* entry = find_keyword(word->text)) {
        read_record(*entry, *word, line);
      } else {
        read_unknown(*word, line);
      }
    }
    return std::move(records_);
  }

 private:
  void read_record(const KeywordName& entry, const Token& word, const Token& values) {
    if (entry.name() == "echo") {
      messages_.echoes.emplace_back(trim(values).text);
      return;
    }
    const Value value = entry.keyword->value;
    Record record{entry.name(), word, fields_of(values, syntax_of(entry)), {}, is_key_file_};
    if (is_key_file_) {
      refuse_split_keyword(word, values);
    } else if (is_prose(entry, record.fields)) {
      return;
    } else if (!entry.section->force_field) {
      messages_.warn(
          word,
          fmt::format("{} is followed here, but Tinker reads it only in a key file", entry.name()));
    }

    if (value == Value::numbers || value == Value::whole_numbers) drop_note(record.fields);
    if (value == Value::numbers) refuse_decimal_commas(record);
    if (entry.name() == "multipole") {
      for (const std::size_t count : {3, 1, 2, 3}) continue_record(record, count, count);
    } else if (entry.name() == "tortors") {
      const auto total = 3 * std::int64_t{grid_size(record, 5)} * grid_size(record, 6);
      while (std::ssize(record.continuation) < total) {
        continue_record(record, 1, total - record.continuation.size());
      }
    }
    records_.push_back(std::move(record));
  }

  /// Whether a line of a parameter file merely happens to start with a keyword.
  static bool is_prose(const KeywordName& entry, const std::vector<Token>& fields) {
    switch (entry.keyword->value) {
      case Value::none:
        return !fields.empty();
      case Value::choice:
      case Value::term_switch:
        // A single wrong word is a mistake; more words, or none, are prose.
        return fields.size() != 1 && !find_choice(*entry.keyword, fields);
      case Value::text:
        return entry.name() != "forcefield" && entry.name() != "snap-model" &&
               (entry.keyword->support != Support::refused || std::ranges::any_of(fields, is_word));
      default:
        return fields.empty() || is_word(fields.front()) ||
               (!entry.section->force_field && !std::ranges::all_of(fields, is_number));
    }
  }

  static int grid_size(const Record& record, std::size_t index) {
    const int size = record.integer(index);
    if (size < 1 || size > 1000) throw record.error_at(index, "expected a grid size up to 1000");
    return size;
  }

  /// Adds the next line that is not blank, which must hold between `least` and `most` numbers.
  void continue_record(Record& record, std::size_t least, std::size_t most) {
    Record line{record.name, record.keyword, {}, {}};
    while (line.fields.empty() && !rest_.text.empty()) line.fields = fields_of(take_line(rest_));
    if (line.fields.empty() || is_word(line.fields.front())) {
      throw record.error("the lines of numbers after this one end too soon");
    }
    drop_note(line.fields);
    if (line.size() > most) throw line.error_at(most, "too many numbers on this line");
    for (std::size_t i = 0; i < std::max(least, line.size()); ++i) {
      record.continuation.push_back(line.real(i));
    }
  }

  static InputError misspelling(const Token& word, const KeywordName& meant) {
    return {word, fmt::format("unknown keyword \"{}\"", word.text),
            fmt::format("did you mean {}? If not, start the line with #", meant.name())};
  }

  /// Refuses a keyword written with a blank for its hyphen, as in "ewald cutoff 9".
  static void refuse_split_keyword(const Token& word, Token values) {
    const auto second = take_field(values);
    if (!second || !is_word(*second)) return;
    const KeywordName* meant = find_keyword(fmt::format("{}-{}", word.text, second->text));
    if (meant != nullptr && meant->keyword->support != Support::no_effect) {
      throw misspelling(word.through(*second), *meant);
    }
  }

  /// Published parameter files hold misspelt records, and their results rest on leaving those out.
  /// So only in a key file is a near miss an error.
  void read_unknown(const Token& word, const Token& values) {
    if (is_key_file_) {
      refuse_split_keyword(word, values);
    } else if (const auto fields = fields_of(values);
               !is_word(word) || fields.empty() || !std::ranges::all_of(fields, is_number)) {
      return;
    }
    const KeywordName* meant = is_mark(word) ? nullptr : nearest_keyword(word.text);
    const bool matters = meant != nullptr && meant->keyword->support != Support::no_effect;
    if (is_key_file_ && matters) throw misspelling(word, *meant);
    if ((is_key_file_ || matters) && warned_.insert(lower_case(word.text)).second) {
      messages_.warn(word, fmt::format("unknown keyword \"{}\" is ignored{}{}", word.text,
                                       meant != nullptr ? "; it is close to " : "",
                                       meant != nullptr ? meant->name() : ""));
    }
  }

  Token rest_;
  bool is_key_file_;
  Messages& messages_;
  std::vector<Record> records_;
  std::set<std::string> warned_;
};

}  // namespace

std::vector<Record> parse_records(const Source& source, bool is_key_file, Messages& messages) {
  return Parser(source, is_key_file, messages).parse();
}

}  // namespace polmd
