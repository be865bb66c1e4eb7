// Finding keywords and their choices in the table.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/source.hpp"
#include "model/keyword_table.hpp"

namespace polmd {

/// One of the keywords that a row of the table names.
struct KeywordName {
  std::vector<std::string_view> spellings;
  std::string_view fallback;
  const Keyword* keyword = nullptr;
  const KeywordSection* section = nullptr;

  std::string_view name() const { return spellings.front(); }
};

/// In the order of the table.
std::span<const KeywordName> keyword_names();

/// In lower case, with "-" for "_".
std::string plain_spelling(std::string_view word);

/// By its plain spelling. Null if the word is no keyword.
const KeywordName* find_keyword(std::string_view word);

/// The keyword of which `word` is a near miss; null if there is none.
const KeywordName* nearest_keyword(std::string_view word);

struct Choice {
  std::string_view word;
  bool built = true;
  bool implied = false;  ///< meant by the keyword alone
};

std::vector<Choice> choices_of(const Keyword& keyword);

/// The choice that the fields after a keyword name.
std::optional<Choice> find_choice(const Keyword& keyword, std::span<const Token> fields);

/// The built ones, as in "a, b or c".
std::string list_choices(const Keyword& keyword);

}  // namespace polmd
