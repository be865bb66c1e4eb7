#include "model/keyword_manual.hpp"

#include <fmt/format.h>

#include "model/keyword_index.hpp"

namespace polmd {
namespace {

constexpr std::string_view introduction = R"(# Keywords

<!-- Generated from src/model/keyword_table.cpp. A test says how to bring it up to date. -->

[files.md](files.md) gives the syntax. A keyword that would change the results of a run is either
followed or refused by name. One that the run does not use, such as `barostat` at constant volume,
is accepted.
)";

std::string names_of(const Keyword& keyword) {
  std::string text;
  for (const KeywordName& entry : keyword_names()) {
    if (entry.keyword != &keyword) continue;
    text += fmt::format("{}`{}`", text.empty() ? "" : ", ", entry.name());
    for (std::size_t i = 1; i < entry.spellings.size(); ++i) {
      text += fmt::format(" (`{}`)", entry.spellings[i]);
    }
  }
  return text;
}

std::string meaning_of(const Keyword& keyword) {
  if (keyword.value != Value::choice) return std::string(keyword.help);
  return fmt::format("{}: {}", keyword.help, list_choices(keyword));
}

std::string condition_of(const Keyword& keyword) {
  if (keyword.support == Support::refused_if_used) return " if they fit the system's atoms";
  return keyword.fallback.empty() ? "" : fmt::format(" unless the value is {}", keyword.fallback);
}

std::string section_text(const KeywordSection& section) {
  std::string table;
  std::string others;
  for (const Keyword& keyword : section.keywords) {
    const std::string names = names_of(keyword);
    if (keyword.support == Support::built) {
      table += fmt::format("| {} | {} | {} |\n", names, keyword.fallback, meaning_of(keyword));
    } else if (keyword.support == Support::no_effect) {
      others += fmt::format("- {}: {}.\n", names, keyword.help);
    } else {
      others += fmt::format("- {}: {}.\n", refusal_text(keyword), names);
    }
  }
  std::string text = fmt::format("\n## {}\n", section.title);
  if (!table.empty()) text += "\n| Keyword | Default | Meaning |\n|---|---|---|\n" + table;
  if (!others.empty()) text += "\n" + others;
  return text;
}

}  // namespace

std::string refusal_text(const Keyword& keyword) {
  return fmt::format("Refused{}, as the engine lacks {}", condition_of(keyword), keyword.help);
}

std::string keyword_manual() {
  std::string text(introduction);
  for (const KeywordSection& section : keyword_table()) text += section_text(section);
  return text;
}

}  // namespace polmd
