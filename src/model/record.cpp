#include "model/record.hpp"

#include <cstdlib>

#include <fmt/format.h>

#include "io/numbers.hpp"

namespace polmd {

const Token& Record::field(std::size_t index) const {
  if (index >= size()) throw error_at(index, "a value is missing");
  return fields[index];
}

double Record::real(std::size_t index) const {
  if (const auto value = parse_real(field(index).text)) return *value;
  throw error_at(index, "expected a number");
}

int Record::integer(std::size_t index) const {
  if (const auto value = parse_int(field(index).text)) return *value;
  throw error_at(index, "expected a whole number");
}

double Record::nonnegative(std::size_t index, std::string_view what) const {
  const double value = real(index);
  if (value < 0) throw error_at(index, fmt::format("{} cannot be negative", what));
  return value;
}

int Record::atom(std::size_t index, int atom_count) const {
  const int number = std::abs(integer(index));
  if (number < 1 || number > atom_count) {
    throw error_at(index, fmt::format("atom {} does not exist", number),
                   fmt::format("the system has {} atoms", atom_count));
  }
  return number - 1;
}

std::vector<int> Record::atom_list(int atom_count, std::size_t first) const {
  std::vector<int> atoms;
  for (std::size_t index = first; index < size() && integer(index) != 0; ++index) {
    const int begin = atom(index, atom_count);
    const int last = integer(index) < 0 ? atom(++index, atom_count) : begin;
    if (last < begin) throw error_at(index, "this range ends before it begins");
    for (int member = begin; member <= last; ++member) atoms.push_back(member);
  }
  return atoms;
}

InputError Record::error(std::string_view problem, std::string_view hint) const {
  return {keyword, fmt::format("{}: {}", name, problem), hint};
}

InputError Record::error_at(std::size_t index, std::string_view problem,
                            std::string_view hint) const {
  const Token& last = fields.empty() ? keyword : fields.back();
  return {index < size() ? fields[index] : last.end(), fmt::format("{}: {}", name, problem), hint};
}

}  // namespace polmd
