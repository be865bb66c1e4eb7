#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "io/input_error.hpp"
#include "io/source.hpp"

namespace polmd {

/// One use of a keyword, in a key or parameter file. Fields count from 0, after the keyword.
struct Record {
  std::string_view name;  ///< as the keyword table spells it
  Token keyword;
  /// The values on the keyword's line, without comments and without prose after the numbers.
  std::vector<Token> fields;
  /// The numbers on the further lines of a MULTIPOLE (all 9) or TORTORS (all 3 n₁ n₂) record.
  std::vector<double> continuation;
  bool in_key_file = false;
  int order = 0;  ///< among all records: parameter files first, then the key file

  std::size_t size() const { return fields.size(); }

  /// These throw an `InputError` if the field is absent or of another kind.
  const Token& field(std::size_t index) const;
  double real(std::size_t index) const;
  int integer(std::size_t index) const;
  /// A real that cannot be negative. `what` is for the error, such as "a mass".
  double nonnegative(std::size_t index, std::string_view what) const;

  /// For a field that may be left out.
  double real_or(std::size_t index, double absent) const {
    return index < size() ? real(index) : absent;
  }

  /// The atom, counted from 0, whose number a field gives with either sign.
  int atom(std::size_t index, int atom_count) const;
  /// Fields from `first` on as atoms, counted from 0. In the file "-5 9 12" means 5…9 and 12.
  std::vector<int> atom_list(int atom_count, std::size_t first = 0) const;

  /// An error that names the keyword and points at it, or at one field.
  InputError error(std::string_view problem, std::string_view hint = {}) const;
  InputError error_at(std::size_t index, std::string_view problem,
                      std::string_view hint = {}) const;
};

}  // namespace polmd
