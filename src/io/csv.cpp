#include "io/csv.hpp"

namespace polmd {

std::vector<Token> cells_of(Token line) {
  std::vector<Token> cells;
  for (std::size_t comma = 0; comma != std::string_view::npos; line.text.remove_prefix(comma + 1)) {
    comma = line.text.find(',');
    Token cell = trim({line.source, line.text.substr(0, comma)});
    if (cell.text.size() > 1 && cell.text.starts_with('"') && cell.text.ends_with('"')) {
      cell.text = cell.text.substr(1, cell.text.size() - 2);
    }
    cells.push_back(cell);
  }
  return cells;
}

}  // namespace polmd
