#include "model/keyword_index.hpp"

#include <algorithm>
#include <unordered_map>

#include "io/near_miss.hpp"

namespace polmd {
namespace {

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  while (!text.empty()) {
    parts.push_back(text.substr(0, text.find(separator)));
    text.remove_prefix(std::min(parts.back().size() + 1, text.size()));
  }
  return parts;
}

std::vector<KeywordName> expand_table() {
  std::vector<KeywordName> names;
  for (const KeywordSection& section : keyword_table()) {
    for (const Keyword& keyword : section.keywords) {
      const auto family = split(keyword.names, ' ');
      const auto fallbacks = split(keyword.fallback, ' ');
      for (std::size_t i = 0; i < family.size(); ++i) {
        names.push_back({split(family[i], '='),
                         fallbacks.size() > 1 ? fallbacks.at(i) : keyword.fallback, &keyword,
                         &section});
      }
    }
  }
  return names;
}

}  // namespace

std::span<const KeywordName> keyword_names() {
  static const std::vector<KeywordName> names = expand_table();
  return names;
}

std::string plain_spelling(std::string_view word) {
  std::string result = lower_case(word);
  std::ranges::replace(result, '_', '-');
  return result;
}

const KeywordName* find_keyword(std::string_view word) {
  static const auto by_spelling = [] {
    std::unordered_map<std::string_view, const KeywordName*> map;
    for (const KeywordName& entry : keyword_names()) {
      for (const std::string_view spelling : entry.spellings) map.emplace(spelling, &entry);
    }
    return map;
  }();
  const auto found = by_spelling.find(plain_spelling(word));
  return found != by_spelling.end() ? found->second : nullptr;
}

const KeywordName* nearest_keyword(std::string_view word) {
  std::vector<std::string_view> spellings;
  for (const KeywordName& entry : keyword_names()) {
    spellings.insert(spellings.end(), entry.spellings.begin(), entry.spellings.end());
  }
  if (const auto nearest = nearest_word(word, spellings)) return find_keyword(*nearest);

  // A keyword with something stuck to it, as in "vdw-cutoff9.0".
  const auto ends = [](char c) { return !is_letter(c) && c != '-' && c != '_'; };
  return find_keyword({word.begin(), std::ranges::find_if(word, ends)});
}

std::vector<Choice> choices_of(const Keyword& keyword) {
  std::vector<Choice> choices;
  bool built = true;
  for (const std::string_view word :
       split(keyword.value == Value::term_switch ? "on? none only" : keyword.choices, ' ')) {
    if (word == "|") {
      built = false;
    } else {
      choices.push_back({word.substr(0, word.find('?')), built, word.ends_with('?')});
    }
  }
  return choices;
}

std::optional<Choice> find_choice(const Keyword& keyword, std::span<const Token> fields) {
  for (const Choice& choice : choices_of(keyword)) {
    if (fields.empty() ? choice.implied : choice.word == plain_spelling(fields[0].text))
      return choice;
  }
  return {};
}

std::string list_choices(const Keyword& keyword) {
  auto choices = choices_of(keyword);
  std::erase_if(choices, [](const Choice& choice) { return !choice.built; });
  std::string list;
  for (const Choice& choice : choices) {
    if (!list.empty()) list += &choice == &choices.back() ? " or " : ", ";
    list += choice.word;
  }
  return list;
}

}  // namespace polmd
