// The tables of analyze P.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cli/analyses.hpp"

namespace polmd::cli {

/// Prints each row as it comes, under a heading if the table is another than that of the last row.
class ParameterTables {
 public:
  explicit ParameterTables(const AtomChoice& chosen) : chosen_(chosen) {}

  /// `title` is the heading without "Parameters :". A table of that title goes on if it is the
  /// last.
  void begin_under(std::string_view title, std::string header);
  /// With the usual header: the atoms, then a column for each value.
  void begin(std::string_view title, const std::vector<std::string_view>& columns);

  /// Counts a row, and says whether the user chose any of its atoms. The caller then prints it.
  bool admit(std::span<const int> atoms, std::span<const double> values);
  /// Admits and prints a row in the usual layout.
  void add(std::span<const int> atoms, const std::vector<double>& values,
           std::string_view note = {});
  int row_number() const { return row_number_; }

  /// Records all tables as JSON.
  void finish();

 private:
  void end_table();

  const AtomChoice& chosen_;
  std::string title_, header_;
  int row_number_ = 0;
  bool has_rows_ = false;
  Json rows_ = Json::array();
  Json tables_ = Json::object();
};

void print_valence_parameters(const Input& input, ParameterTables& tables);

}  // namespace polmd::cli
