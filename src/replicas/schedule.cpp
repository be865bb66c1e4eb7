#include "replicas/schedule.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/input_error.hpp"
#include "io/numbers.hpp"
#include "replicas/set_plan.hpp"

namespace polmd {
namespace {

double lambda_in(const Token& word) {
  const double value = to_real(word, "a lambda from 0 to 1");
  if (value < 0 || value > 1) throw InputError(word, "expected a lambda from 0 to 1");
  return value;
}

}  // namespace

/// The states crowd where the soft core's λ⁵ first keeps the solvent out.
std::vector<Lambdas> usual_schedule(double torsion) {
  std::vector<Lambdas> states;
  for (const double lambda : {0.0, 0.45, 0.56, 0.6, 0.64, 0.67, 0.7, 0.75, 0.8, 0.9, 1.0}) {
    states.push_back({0, lambda, torsion});
  }
  for (const double lambda : {0.2, 0.4, 0.6, 0.7, 0.8, 0.9, 1.0}) {
    states.push_back({lambda, 1, torsion});
  }
  return states;
}

std::vector<Lambdas> parse_schedule(const Source& source, double torsion) {
  std::vector<Lambdas> states;
  for (Token rest{&source, source.text}; !rest.text.empty();) {
    Token line = take_line(rest);
    line.text = {line.text.begin(), std::ranges::find_if(line.text, starts_comment)};
    const std::vector<Token> fields = words(line);
    if (fields.empty()) continue;
    const Token all = fields.front().through(fields.back());
    if (fields.size() < 2 || fields.size() > 3) {
      throw InputError(all, "expected ele-lambda, vdw-lambda and perhaps tors-lambda",
                       "separate them by blanks");
    }
    const Lambdas state{lambda_in(fields[0]), lambda_in(fields[1]),
                        fields.size() > 2 ? lambda_in(fields[2]) : torsion};
    if (std::ranges::count(states, state) > 0) throw InputError(all, "this state is listed twice");
    if (state.electrostatic > 0 && state.van_der_waals == 0) {
      throw InputError(all, "nothing would keep other atoms from falling into the ligand's charges",
                       "ele-lambda comes first on a line, and vdw-lambda second");
    }
    if (std::ssize(states) == most_replicas) {
      throw InputError(all, fmt::format("the limit is {} states", most_replicas));
    }
    states.push_back(state);
  }
  if (states.size() < 2) throw InputError(source.name + " must list two states or more");
  return states;
}

}  // namespace polmd
