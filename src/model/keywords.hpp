#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "model/keyword_table.hpp"
#include "model/messages.hpp"
#include "model/record.hpp"
#include "model/term.hpp"

namespace polmd {

/// The records of a key file and its parameter files. Names are the table's usual spellings, in
/// lower case; asking for any other is a `std::logic_error`.
class Keywords {
 public:
  Keywords() = default;
  Keywords(Source key_file, std::vector<Source> parameter_files, Messages& messages);

  /// In file order, those of the parameter files before those of the key file.
  std::span<const Record> records(std::string_view name) const;
  bool has(std::string_view name) const { return !records(name).empty(); }

  /// The line that holds, which is the last; null if there is none.
  const Record* find(std::string_view name) const;
  /// The last line of any of these keywords.
  const Record* latest(std::initializer_list<std::string_view> names) const;

  /// The value of the last line, checked against the table, or else the table's fallback.
  double real(std::string_view name) const;
  std::int64_t integer(std::string_view name) const;
  /// In lower case and the usual spelling.
  std::string_view choice(std::string_view name) const;

  /// For a keyword whose default depends on other things.
  double real_or(std::string_view name, double absent) const {
    return has(name) ? real(name) : absent;
  }

  /// The atoms that all lines of a keyword list, as `Record::atom_list` reads them: counted from 0,
  /// in ascending order, each once. A line that lists none is an error.
  std::vector<int> listed_atoms(std::string_view name, int atom_count) const;

  /// Whether the …TERM switches leave a term on. The second form takes the name of its switch.
  bool term_on(Term term) const;
  bool term_on(std::string_view name) const;

  /// Adds lines after those of the key file.
  void append(std::string lines);

  /// The same keywords, with a last line that switches a term off.
  Keywords without(Term term) const;

  /// Throws an `InputError` for the first keyword of this use that has a bad value, or asks for
  /// something that the engine lacks.
  void check(Use use) const;

 private:
  void add(Source source, bool is_key_file, Messages& messages);

  std::vector<std::shared_ptr<const Source>> sources_;  ///< which the tokens point into
  std::unordered_map<std::string_view, std::vector<Record>> records_;
  int record_count_ = 0;
};

}  // namespace polmd
