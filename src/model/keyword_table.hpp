// Every keyword that the engine knows. Parsing, checks, defaults and the manual come from here.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace polmd {

/// The part of a run that a keyword acts on. A run that lacks that part does not look at it.
enum class Use : std::uint8_t {
  energy,  ///< every command
  van_der_waals,
  dispersion,
  charges,
  electrostatics,
  polarization,
  ewald,
  restraints,
  moments,  ///< the report of a system's electric moments
  motion,   ///< both minimization and dynamics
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
  term_switch,    ///< nothing, NONE or ONLY
  numbers,        ///< a parameter record
  whole_numbers,  ///< a list, mostly of atoms
  labelled,       ///< a parameter record that holds words too
  text,
};

enum class Support : std::uint8_t {
  built,
  refused,          ///< it would change the results, and the engine lacks it
  refused_if_used,  ///< a record of a term that the engine lacks: refused if it fits these atoms
  no_effect,        ///< accepted: it cannot change the results of this engine
};

struct Keyword {
  /// Separated by blanks. Spellings of one keyword are joined by "=", the usual one first.
  std::string_view names;
  Value value = Value::none;
  /// What holds if the keyword is absent: one value, or one for each name. For a refused keyword,
  /// a value that is harmless.
  std::string_view fallback;
  std::string_view help;
  Use use = Use::energy;
  Support support = Support::built;
  /// Of a `Value::choice`, separated by blanks. Those after a "|" are refused. One that ends in "?"
  /// is meant by the keyword alone.
  std::string_view choices = {};
};

struct KeywordSection {
  std::string_view title;
  bool force_field = false;  ///< whether parameter files are a usual place for these keywords
  std::span<const Keyword> keywords;
};

std::span<const KeywordSection> keyword_table();

}  // namespace polmd
