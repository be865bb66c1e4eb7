#include "model/keywords.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>

#include <fmt/format.h>

#include "io/numbers.hpp"
#include "model/keyword_values.hpp"
#include "model/record_parser.hpp"

namespace polmd {
namespace {

/// In the order of `Term`.
constexpr auto term_switches = std::to_array<std::string_view>(
    {"bondterm",   "angleterm",     "strbndterm",   "ureybradterm",  "opbendterm",
     "impropterm", "imptorterm",    "torsionterm",  "pitorsterm",    "strtorterm",
     "angtorterm", "tortorterm",    "vdwterm",      "repulsionterm", "dispersionterm",
     "chargeterm", "multipoleterm", "polarizeterm", "chgtrnterm",    "snapterm",
     "zblterm",    "restrainterm"});
static_assert(term_switches.size() == term_labels.size());

/// All others, the restraints among them, count as valence terms.
constexpr auto nonbonded_switches = std::to_array<std::string_view>(
    {"vdwterm", "repulsionterm", "dispersionterm", "chargeterm", "chgdplterm", "dipoleterm",
     "multipoleterm", "polarizeterm", "chgtrnterm", "rxnfieldterm", "solvateterm", "snapterm",
     "zblterm", "metalterm"});

/// What a line does to the term with the switch `name`: turns it on, turns it off, or nothing.
std::optional<bool> effect_on(std::string_view name, const Record& line) {
  const std::string_view value = choice_value(line).word;
  if (line.name == name) return value != "none";
  if (name == "chgflxterm") return {};
  bool off = value == "only";
  if (line.name == "valenceterm" || line.name == "nonbondterm") {
    const bool nonbonded = std::ranges::count(nonbonded_switches, name) > 0;
    off = value == (nonbonded == (line.name == "nonbondterm") ? "none" : "only");
  }
  return off ? std::optional(false) : std::nullopt;
}

const KeywordName& entry_of(std::string_view name) {
  const KeywordName* entry = find_keyword(name);
  if (entry == nullptr || entry->name() != name) {
    throw std::logic_error(fmt::format("{} is not in the keyword table", name));
  }
  return *entry;
}

template <class Number>
Number fallback_of(std::string_view name, std::optional<Number> (*parse)(std::string_view)) {
  if (const auto value = parse(entry_of(name).fallback)) return *value;
  throw std::logic_error(fmt::format("{} has no default in the keyword table", name));
}

/// `line` is the one that holds, or null.
void refuse_choice(const KeywordName& entry, const Record* line) {
  const std::string_view word = line != nullptr ? choice_value(*line).word : entry.fallback;
  for (const Choice& choice : choices_of(*entry.keyword)) {
    if (choice.word != word || choice.built) continue;
    const std::string hint = fmt::format("it has {}", list_choices(*entry.keyword));
    if (line != nullptr) throw line->error_at(0, fmt::format("this engine lacks {}", word), hint);
    throw InputError(
        fmt::format("no line sets {}, and this engine lacks its default, {}", entry.name(), word),
        hint);
  }
}

void refuse_keyword(const KeywordName& entry, const Record& line) {
  const auto harmless = parse_real(entry.fallback);
  if (harmless && real_value(line) == *harmless) return;
  throw line.error(fmt::format("this engine lacks {}", entry.keyword->help));
}

}  // namespace

Keywords::Keywords(Source key_file, std::vector<Source> parameter_files, Messages& messages) {
  for (Source& source : parameter_files) add(std::move(source), false, messages);
  add(std::move(key_file), true, messages);
}

void Keywords::add(Source source, bool is_key_file, Messages& messages) {
  sources_.push_back(std::make_shared<const Source>(std::move(source)));
  for (Record& record : parse_records(*sources_.back(), is_key_file, messages)) {
    record.order = record_count_++;
    records_[record.name].push_back(std::move(record));
  }
}

std::span<const Record> Keywords::records(std::string_view name) const {
  const auto found = records_.find(entry_of(name).name());
  return found != records_.end() ? found->second : std::span<const Record>();
}

const Record* Keywords::find(std::string_view name) const {
  const auto lines = records(name);
  return lines.empty() ? nullptr : &lines.back();
}

const Record* Keywords::latest(std::initializer_list<std::string_view> names) const {
  const Record* last = nullptr;
  for (const std::string_view name : names) {
    const Record* line = find(name);
    if (line != nullptr && (last == nullptr || line->order > last->order)) last = line;
  }
  return last;
}

double Keywords::real(std::string_view name) const {
  const Record* line = find(name);
  return line != nullptr ? real_value(*line) : fallback_of(name, parse_real);
}

std::int64_t Keywords::integer(std::string_view name) const {
  const Record* line = find(name);
  return line != nullptr ? integer_value(*line) : fallback_of(name, parse_integer);
}

std::string_view Keywords::choice(std::string_view name) const {
  const Record* line = find(name);
  return line != nullptr ? choice_value(*line).word : entry_of(name).fallback;
}

std::vector<int> Keywords::listed_atoms(std::string_view name, int atom_count) const {
  std::vector<int> atoms;
  for (const Record& record : records(name)) {
    const std::vector<int> listed = record.atom_list(atom_count);
    if (listed.empty()) throw record.error_at(0, "expected the numbers of atoms");
    atoms.insert(atoms.end(), listed.begin(), listed.end());
  }
  std::ranges::sort(atoms);
  atoms.erase(std::ranges::unique(atoms).begin(), atoms.end());
  return atoms;
}

bool Keywords::term_on(Term term) const {
  return term_on(term_switches.at(static_cast<std::size_t>(term)));
}

bool Keywords::term_on(std::string_view name) const {
  const std::string_view target = entry_of(name).name();
  bool on = true;
  int decided_by = -1;
  for (const KeywordName& entry : keyword_names()) {
    if (entry.keyword->value != Value::term_switch) continue;
    for (const Record& line : records(entry.name())) {
      if (const auto effect = effect_on(target, line); effect && line.order > decided_by) {
        on = *effect;
        decided_by = line.order;
      }
    }
  }
  return on;
}

void Keywords::append(std::string lines) {
  Messages none;
  add({"", std::move(lines)}, true, none);
}

Keywords Keywords::without(Term term) const {
  Keywords changed = *this;
  changed.append(fmt::format("{} none", term_switches.at(static_cast<std::size_t>(term))));
  return changed;
}

void Keywords::check(Use use) const {
  const bool moves = use == Use::minimization || use == Use::dynamics;
  for (const KeywordName& entry : keyword_names()) {
    const Keyword& keyword = *entry.keyword;
    if (keyword.use != use && (!moves || keyword.use != Use::motion)) continue;
    const auto lines = records(entry.name());
    if (keyword.support == Support::refused && !lines.empty()) refuse_keyword(entry, lines.back());
    if (keyword.support != Support::built) continue;
    std::ranges::for_each(lines, check_value);
    if (keyword.value == Value::choice) refuse_choice(entry, find(entry.name()));
  }
}

}  // namespace polmd
