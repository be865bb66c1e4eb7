#include "cli/parameter_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "cli/result.hpp"

namespace polmd::cli {

void ParameterTables::begin_under(std::string_view title, std::string header) {
  if (title == title_) return;
  end_table();
  title_ = title;
  header_ = std::move(header);
  row_number_ = 0;
}

void ParameterTables::begin(std::string_view title, const std::vector<std::string_view>& columns) {
  begin_under(title, fmt::format("{:10}{:29}{:>10}", "", "Atom Numbers", fmt::join(columns, " ")));
}

bool ParameterTables::admit(std::span<const int> atoms, std::span<const double> values) {
  ++row_number_;
  if (std::ranges::none_of(atoms, [&](int atom) { return chosen_[atom]; })) return false;
  if (!std::exchange(has_rows_, true)) fmt::print("\n {} Parameters :\n\n{}\n\n", title_, header_);
  if (wants_json()) rows_.append({{"atoms", atom_numbers(atoms)}, {"values", values}});
  return true;
}

void ParameterTables::add(std::span<const int> atoms, const std::vector<double>& values,
                          std::string_view note) {
  if (!admit(atoms, values)) return;
  std::string line = fmt::format("{:6}    {:<28}", row_number_,
                                 fmt::format("{:5}", fmt::join(atom_numbers(atoms), " ")));
  for (const double value : values) line += fixed(value, 11, 4);
  fmt::print("{}{}{}\n", line, note.empty() ? "" : "   ", note);
}

void ParameterTables::end_table() {
  if (std::exchange(has_rows_, false)) tables_.set(title_, std::exchange(rows_, Json::array()));
}

void ParameterTables::finish() {
  end_table();
  record("parameters", tables_);
}

}  // namespace polmd::cli
