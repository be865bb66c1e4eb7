#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "cli/command.hpp"
#include "cli/output.hpp"
#include "cli/result.hpp"
#include "io/input_error.hpp"
#include "model/keyword_index.hpp"
#include "model/keyword_manual.hpp"

namespace polmd::cli {
namespace {

using Entries = std::vector<const KeywordName*>;

/// In the order of `Support`.
constexpr std::array support_names{"built", "refused", "refused_if_used", "no_effect"};

/// What follows the keyword on its line; empty for nothing, or where its meaning tells.
std::string value_text(const Keyword& keyword) {
  if (keyword.support != Support::built) return "";
  switch (keyword.value) {
    case Value::real:
      return "a number";
    case Value::positive_real:
      return "a positive number";
    case Value::nonnegative_real:
      return "a number, 0 or more";
    case Value::integer:
      return "a whole number";
    case Value::positive_integer:
      return "a positive whole number";
    case Value::nonnegative_integer:
      return "a whole number, 0 or more";
    case Value::choice:
      return list_choices(keyword);
    default:
      return "";
  }
}

std::string meaning_text(const KeywordName& entry) {
  const Keyword& keyword = *entry.keyword;
  if (keyword.support == Support::built) return std::string(keyword.help);
  if (keyword.support == Support::no_effect) {
    return fmt::format("Accepted without effect: {}", keyword.help);
  }
  return refusal_text(keyword);
}

template <class Test>
Entries entries_where(const Test& test) {
  Entries found;
  for (const KeywordName& entry : keyword_names()) {
    if (test(entry)) found.push_back(&entry);
  }
  return found;
}

std::string names_text(const Entries& entries) {
  std::string text;
  for (const KeywordName* entry : entries) text.append(text.empty() ? "" : ", ") += entry->name();
  return text;
}

void record_entries(std::string_view match, const Entries& entries) {
  Json list = Json::array();
  for (const KeywordName* entry : entries) {
    const Keyword& keyword = *entry->keyword;
    const bool has_default = keyword.support == Support::built && !entry->fallback.empty();
    list.append({{"name", entry->name()},
                 {"spellings", entry->spellings},
                 {"section", entry->section->title},
                 {"support", support_names.at(static_cast<std::size_t>(keyword.support))},
                 {"takes", value_text(keyword)},
                 {"default", has_default ? Json(entry->fallback) : Json()},
                 {"meaning", meaning_text(*entry)}});
  }
  record("match", match);
  record("keywords", list);
}

void print_keyword_heading(const KeywordName& entry) {
  std::string text(entry.name());
  for (std::size_t i = 1; i < entry.spellings.size(); ++i) {
    text += fmt::format(" ({})", entry.spellings[i]);
  }
  if (const std::string value = value_text(*entry.keyword); !value.empty()) text += ": " + value;
  if (entry.keyword->support == Support::built && !entry.fallback.empty()) {
    text += fmt::format("; by default {}", entry.fallback);
  }
  print_wrapped(text, 1);
}

/// Keywords of one row of the table share their meaning.
void print_keywords(const Entries& entries) {
  for (auto first = entries.begin(); first != entries.end();) {
    const Keyword* keyword = (*first)->keyword;
    const Entries row(first, std::find_if(first, entries.end(), [&](const KeywordName* entry) {
                        return entry->keyword != keyword;
                      }));
    fmt::print("\n");
    if (keyword->support == Support::built && keyword->value != Value::term_switch) {
      for (const KeywordName* entry : row) print_keyword_heading(*entry);
    } else {
      print_wrapped(names_text(row), 1);
    }
    print_wrapped(meaning_text(**first), 5);
    first += std::ssize(row);
  }
}

void list_keywords() {
  record_entries("all", entries_where([](const KeywordName&) { return true; }));
  for (const KeywordSection& section : keyword_table()) {
    const Entries built = entries_where([&](const KeywordName& entry) {
      return entry.section == &section && entry.keyword->support == Support::built;
    });
    if (built.empty()) continue;
    print_heading(section.title);
    print_wrapped(names_text(built), 3);
  }
  fmt::print(
      "\n `engine keywords WORD` explains one, also one that is refused or has no effect.\n");
}

void look_up(const std::string& word) {
  const std::string plain = plain_spelling(word);
  const auto in_name = [&](const KeywordName& entry) {
    return std::ranges::any_of(entry.spellings, [&](std::string_view spelling) {
      return spelling.find(plain) != std::string_view::npos;
    });
  };
  if (const KeywordName* exact = find_keyword(word)) {
    record_entries("exact", {exact});
    print_keywords({exact});
    const Entries related = entries_where([&](const KeywordName& entry) {
      return &entry != exact && entry.keyword->support == Support::built &&
             (entry.keyword == exact->keyword || in_name(entry));
    });
    if (related.empty()) return;
    fmt::print("\n");
    print_wrapped("See also: " + names_text(related), 1);
    return;
  }

  std::string joined = plain;
  std::erase(joined, ' ');
  const Entries found = entries_where([&](const KeywordName& entry) {
    return in_name(entry) || entry.keyword->choices.find(joined) != std::string_view::npos ||
           plain_spelling(entry.keyword->help).find(plain) != std::string::npos;
  });
  if (found.empty()) {
    const KeywordName* nearest = nearest_keyword(word);
    throw InputError(fmt::format("no keyword is named or mentions '{}'", word),
                     nearest != nullptr ? fmt::format("did you mean {}?", nearest->name())
                                        : "`engine keywords` lists them");
  }
  record_entries("mention", found);
  fmt::print("\n No keyword is named '{}'. These mention it:\n", word);
  print_keywords(found);
}

void keywords(const Arguments& arguments) {
  const std::string word = fmt::format("{}", fmt::join(arguments.answers, " "));
  if (word.empty()) {
    list_keywords();
  } else {
    look_up(word);
  }
}

}  // namespace

Command keywords_command() {
  return {.name = "keywords",
          .summary = "List the keywords of a key file, or look one up",
          .answers = "[WORD] A keyword, a part of one, or words from its meaning",
          .example = "engine keywords polar-eps\nengine keywords monte carlo",
          .options = {},
          .reads_system = false,
          .run = keywords};
}

}  // namespace polmd::cli
