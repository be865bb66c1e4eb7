#include "tasks/settings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>
#include <span>
#include <utility>

#include "model/keyword_values.hpp"
#include "tasks/settings_derived.hpp"
#include "tasks/settings_needs.hpp"

namespace polmd {
namespace {

constexpr auto cell_keywords =
    std::to_array<std::string_view>({"a-axis", "b-axis", "c-axis", "alpha", "beta", "gamma"});

std::string given_value(const Record& line) {
  if (line.size() == 0) return "on";
  std::string text;
  for (const Token& field : line.fields) text.append(text.empty() ? "" : " ") += field.text;
  return text;
}

/// Without its folder, which may be long.
std::string origin_of(const Record& line) {
  return std::filesystem::path(line.keyword.place()).filename().string();
}

bool is_list(const Keyword& keyword) {
  return keyword.value == Value::numbers || keyword.value == Value::labelled;
}

bool sets_range(std::string_view name) {
  return std::ranges::any_of(
      std::array{"-cutoff", "-taper", "ewald-alpha", "pme-grid", "pme-order"},
      [&](const char* ending) { return name.ends_with(ending); });
}

/// Whether every line counts, and not just the last.
bool adds_up(const Keyword& keyword) {
  return is_list(keyword) || keyword.value == Value::text || keyword.value == Value::term_switch ||
         keyword.help.find("lines add up") != std::string_view::npos;
}

class Surveyor {
 public:
  Surveyor(const Input& input, const RunRequest& request, const RunPlan& plan)
      : input_(input), plan_(plan), derived_(derived_settings(input, request, plan)) {}

  SettingsSurvey survey() && {
    for (const KeywordName& entry : keyword_names()) add(entry);
    std::ranges::sort(survey_.idle, {}, &IdleLine::order);
    return std::move(survey_);
  }

 private:
  void add(const KeywordName& entry) {
    const Keyword& keyword = *entry.keyword;
    const std::string_view name = entry.name();
    const auto lines = input_.keywords.records(name);
    if (keyword.support == Support::no_effect) {
      set_aside(lines, keyword.help);
    } else if (const auto need = unmet_need(name, input_, plan_)) {
      set_aside(lines, fmt::format("it needs {}", *need));
    } else if (keyword.support != Support::built) {
      return;
    } else if (derived_.contains(name)) {
      add_derived(entry, lines);
    } else if (sets_range(name)) {
      set_aside(lines, "no term of this system uses it");
    } else if (std::ranges::count(cell_keywords, name) > 0) {
      add_cell(entry, lines);
    } else if (adds_up(keyword)) {
      add_all(entry, lines);
    } else if (!lines.empty()) {
      hold(entry, given_value(lines.back()), &lines.back());
      overrule(lines, lines.back());
    } else if (!entry.fallback.empty() && !is_rival(name)) {
      hold(entry, std::string(entry.fallback), nullptr);
    }
  }

  bool is_rival(std::string_view name) const {
    return std::ranges::any_of(derived_, [&](const auto& setting) {
      return std::ranges::count(setting.second.rivals, name) > 0;
    });
  }

  void add_derived(const KeywordName& entry, std::span<const Record> lines) {
    const auto& [value, rivals, requested] = derived_.at(entry.name());
    if (requested) {
      survey_.in_force.push_back({entry.name(), value, "command line"});
      set_aside(lines, "the command line overrules it");
      return;
    }
    const Record* last = input_.keywords.find(entry.name());
    for (const std::string_view rival : rivals) {
      last = input_.keywords.latest({last != nullptr ? last->name : rival, rival});
    }
    hold(entry, value, last);
    if (last != nullptr) overrule(lines, *last);
  }

  /// A box in the coordinates comes first, and then the first line of each keyword.
  void add_cell(const KeywordName& entry, std::span<const Record> lines) {
    const Cell& cell = input_.configuration.cell;
    const auto place =
        static_cast<int>(std::ranges::find(cell_keywords, entry.name()) - cell_keywords.begin());
    const double value = place < 3 ? cell.lengths[place] : cell.angles[place - 3];
    if (!lines.empty() && std::abs(real_value(lines.front()) - value) < 1e-6) {
      hold(entry, given_value(lines.front()), &lines.front());
      overrule(lines, lines.front());
    } else {
      set_aside(lines,
                cell.box() ? fmt::format("the cell has {:g} there", value) : "it needs a cell");
    }
  }

  /// Of parameter records, only those by which the key file departs from the force field.
  void add_all(const KeywordName& entry, std::span<const Record> lines) {
    constexpr std::size_t most_listed = 4;
    if (entry.section->force_field && is_list(*entry.keyword)) {
      lines = {std::ranges::find_if(lines, &Record::in_key_file), lines.end()};
    }
    if (lines.size() > most_listed) {
      hold(entry, fmt::format("{} lines", lines.size()), &lines.front());
      return;
    }
    for (const Record& line : lines) hold(entry, given_value(line), &line);
  }

  void hold(const KeywordName& entry, std::string value, const Record* line) {
    const bool in_family = entry.keyword->names.find(' ') != std::string_view::npos;
    const bool in_key_file = line != nullptr && line->in_key_file;
    const bool is_usual_form = line == nullptr && entry.keyword->value == Value::choice;
    const bool minor = (in_family || is_usual_form) && !sets_range(entry.name());
    survey_.in_force.push_back({entry.name(), std::move(value),
                                line != nullptr ? origin_of(*line) : "default",
                                entry.section->force_field && minor && !in_key_file});
  }

  void overrule(std::span<const Record> lines, const Record& winner) {
    for (const Record& line : lines) {
      if (&line != &winner) set_aside({&line, 1}, origin_of(winner) + " overrules it");
    }
  }

  void set_aside(std::span<const Record> lines, std::string_view reason) {
    const auto first = std::ranges::find_if(lines, &Record::in_key_file);
    if (first == lines.end()) return;
    const auto more = lines.end() - first - 1;
    survey_.idle.push_back(
        {first->name, origin_of(*first), first->order,
         more > 0 ? fmt::format("{} (and {} more like it)", reason, more) : std::string(reason)});
  }

  const Input& input_;
  const RunPlan& plan_;
  std::map<std::string_view, DerivedSetting> derived_;
  SettingsSurvey survey_;
};

}  // namespace

SettingsSurvey survey_settings(const Input& input, const RunRequest& request, const RunPlan& plan) {
  return Surveyor(input, request, plan).survey();
}

}  // namespace polmd
