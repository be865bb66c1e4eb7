// Every keyword that the engine knows. Parsing, checks, defaults and the manual come from here.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace polmd {

/// The part of a run that a keyword acts on. A run that lacks that part does not look at it.
enum class Use : std::uint8_t {
  energy,  ///< every command
  motion,  ///< both minimization and dynamics
  minimization,
  dynamics,
  thermostat,  ///< dynamics at constant temperature
  barostat,    ///< dynamics at constant pressure
};

/// What follows a keyword on its line.
enum class Value : std::uint8_t {
  none,
  real,
  positive_real,
  nonnegative_real,
  integer,
  positive_integer,
  nonnegative_integer,
  choice,
  term_switch,  ///< nothing, NONE or ONLY
  numbers,      ///< a parameter record or a list
  text,
};

enum class Support : std::uint8_t {
  built,
  refused,    ///< it would change the results, and the engine lacks it
  no_effect,  ///< accepted: it cannot change the results of this engine
};

struct Keyword {
  /// Separated by blanks. Spellings of one keyword are joined by "=", the usual one first.
  std::string_view names;
  Value value = Value::none;
  /// What holds if the keyword is absent. For a refused keyword, a value that is harmless.
  std::string_view fallback;
  std::string_view help;
  Use use = Use::energy;
  Support support = Support::built;
  /// Of a `Value::choice`, written like `names`. Those after a "|" are refused. A first choice
  /// that ends in "?" is meant by the keyword alone.
  std::string_view choices = {};
};

std::span<const Keyword> keyword_table();

struct KeywordName {
  std::string_view name;  ///< the usual spelling
  const Keyword* keyword = nullptr;
};

/// Letter case does not count, and "_" equals "-". Null if the word is no keyword.
const KeywordName* find_keyword(std::string_view word);

/// The keyword that affects results and of which `word` is a near miss; empty if there is none.
std::string_view suggest_keyword(std::string_view word);

/// The manual's page of keywords, in Markdown.
std::string keyword_manual();

}  // namespace polmd
