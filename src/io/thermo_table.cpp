#include "io/thermo_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <string_view>

#include "io/csv.hpp"
#include "io/input_error.hpp"
#include "io/numbers.hpp"

namespace polmd {
namespace {

struct ThermoColumn {
  std::string_view name;
  std::vector<double> ThermoTable::* values;
};

constexpr auto thermo_columns = std::to_array<ThermoColumn>({
    {"time_ps", &ThermoTable::time},
    {"total_kcal_mol", &ThermoTable::total_energy},
    {"potential_kcal_mol", &ThermoTable::potential_energy},
    {"kinetic_kcal_mol", &ThermoTable::kinetic_energy},
    {"temperature_k", &ThermoTable::temperature},
    {"pressure_atm", &ThermoTable::pressure},
    {"density_g_cm3", &ThermoTable::density},
    {"solver_iterations", &ThermoTable::solver_iterations},
});

bool is_filled(const Token& line) {
  return std::ranges::any_of(line.text, [](char c) { return c != ',' && !is_blank(c); });
}

Token next_filled_line(Token& rest) {
  Token line = take_line(rest);
  while (!is_filled(line) && !rest.text.empty()) line = take_line(rest);
  return line;
}

void join_fresh_starts(ThermoTable& table) {
  double offset = 0;
  double previous = -std::numeric_limits<double>::infinity();
  for (double& time : table.time) {
    if (time <= previous) {
      offset += previous;
      table.fresh_starts.push_back(offset);
    }
    previous = time;
    time += offset;
  }
}

}  // namespace

std::string thermo_header() {
  std::string header = "step";
  for (const ThermoColumn& column : thermo_columns) header += fmt::format(",{}", column.name);
  return header + '\n';
}

ThermoTable parse_thermo_table(const Source& source) {
  Token rest{&source, source.text};
  const Token header = next_filled_line(rest);
  const std::vector<Token> names = cells_of(header);
  std::array<std::size_t, thermo_columns.size()> places{};
  std::ranges::transform(thermo_columns, places.begin(), [&](const ThermoColumn& column) {
    return std::ranges::find(names, column.name, &Token::text) - names.begin();
  });
  if (places.front() == names.size()) {
    throw InputError(header, "expected the names of columns, separated by commas, with time_ps",
                     "give the BASE.thermo.csv that `engine dynamic` wrote");
  }

  ThermoTable table;
  for (Token line = next_filled_line(rest); is_filled(line); line = next_filled_line(rest)) {
    const std::vector<Token> cells = cells_of(line);
    // A row is written with decimals in its last cell, and then its line end.
    const bool has_end = line.text.end() != std::string_view(source.text).end();
    if (!has_end &&
        (cells.size() < names.size() || cells.back().text.find('.') == std::string_view::npos)) {
      break;
    }
    if (cells.size() != names.size()) {
      throw InputError(line, fmt::format("expected {} cells, not {}", names.size(), cells.size()));
    }
    if (cells.front().text == names.front().text) continue;  // tables joined end to end
    for (std::size_t index = 0; index < places.size(); ++index) {
      const std::size_t place = places[index];
      const bool absent = index > 0 && (place == cells.size() || cells[place].text.empty());
      (table.*thermo_columns[index].values).push_back(absent ? NAN : to_real(cells[place]));
    }
  }
  join_fresh_starts(table);
  return table;
}

}  // namespace polmd
