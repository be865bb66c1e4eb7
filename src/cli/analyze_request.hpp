#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "cli/command.hpp"

namespace polmd::cli {

/// The answers of `analyze`: letters, then perhaps a list of atoms.
class AnalyzeRequest {
 public:
  /// From the command line, or else from two lines of standard input unless that is a terminal.
  explicit AnalyzeRequest(const Arguments& arguments);

  /// Whether any of these capitals was given.
  bool wants(std::string_view letters) const {
    return letters_.find_first_of(letters) != std::string::npos;
  }

  /// For each atom, whether it is listed. With no list, all are.
  std::vector<bool> chosen_atoms(int atom_count) const;

 private:
  void take(const std::vector<std::string>& answers);

  std::string letters_;
  std::vector<std::int64_t> numbers_;
};

}  // namespace polmd::cli
