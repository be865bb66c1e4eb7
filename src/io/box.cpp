#include "io/box.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "io/input_error.hpp"
#include "io/numbers.hpp"

namespace polmd {

std::string_view problem_of(const Box& box) {
  const auto [a, b, c] = box.lengths;
  if (!std::isfinite(a + b + c) || std::min({a, b, c}) < 0.1 || std::max({a, b, c}) > 1e8) {
    return "the lengths of a box must lie between 0.1 and 1e8 Å";
  }
  // Three angles meet in a corner if each is less than the other two and their sum is under 360°.
  const auto [alpha, beta, gamma] = box.angles;
  const double sum = alpha + beta + gamma;
  if (!std::isfinite(sum) || std::min(360 - sum, sum - 2 * std::max({alpha, beta, gamma})) < 1e-3) {
    return "the angles of the box enclose no volume";
  }
  return {};
}

void check_box(const Box& box, const Token& where) {
  if (const std::string_view problem = problem_of(box); !problem.empty()) {
    throw InputError(where, problem);
  }
}

std::optional<Box> parse_box(std::span<const Token> numbers) {
  std::array<double, 6> values{};
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    values.at(i) = to_real(numbers[i], i < 3 ? "a length of the box" : "an angle of the box");
  }
  if (values[0] == 0 && values[1] == 0 && values[2] == 0) return {};

  Box box;
  for (int axis = 0; axis < 3; ++axis) {
    box.lengths[axis] = values.at(axis) != 0 ? values.at(axis) : values[0];
    box.angles[axis] = values.at(3 + axis) != 0 ? values.at(3 + axis) : 90;
  }
  check_box(box, numbers.front());
  return box;
}

}  // namespace polmd
