#include <fmt/format.h>

#include <cstddef>
#include <optional>

#include "cli/frames.hpp"
#include "cli/reports.hpp"
#include "cli/session.hpp"
#include "tasks/atom_vectors.hpp"
#include "tasks/derivatives.hpp"

namespace polmd::cli {
namespace {

struct Request {
  bool analytical = true;
  bool numerical = true;
  double step = 1e-5;  ///< Å
};

struct LabelledGradient {
  std::string_view label;
  AtomVectors values;
};

Request read_request(const Arguments& arguments) {
  Request request;
  std::size_t place = 0;
  const auto next = [&](std::string_view name) { return arguments.answer(place++, name); };
  if (const auto answer = next("ANALYTICAL")) request.analytical = answer->yes();
  if (const auto answer = next("NUMERICAL")) request.numerical = answer->yes();
  if (request.numerical) {
    if (const auto answer = next("the step")) request.step = answer->positive_real();
  }
  if (const auto answer = next("BYTERM"); answer && lower_case(answer->text).starts_with('y')) {
    throw UsageError(
        "a gradient by term is not supported; a keyword such as VDWTERM ONLY gives one");
  }
  return request;
}

void print_gradients(const std::vector<LabelledGradient>& gradients, Digits digits) {
  const int width = 8 + digits.decimals;
  fmt::print("\n Cartesian Gradient Breakdown over Individual Atoms :\n\n");
  fmt::print("  Type      Atom       {1:>{0}}{2:>{0}}{3:>{0}}  {4:>{0}}\n\n", width, "dE/dX",
             "dE/dY", "dE/dZ", "Norm");
  for (std::size_t atom = 0; atom < gradients.front().values.size(); ++atom) {
    for (const auto& [label, values] : gradients) {
      fmt::print(" {} {:9}       {}  {}\n", label, atom + 1, digits.widening(values[atom], 12),
                 digits.widening(norm(values[atom]), 12));
    }
  }
  fmt::print("\n Total Gradient Norm and RMS Gradient per Atom :\n\n");
  for (const auto& [label, values] : gradients) {
    fmt::print(" {}      Total Gradient Norm Value  {}\n", label,
               digits.widening(norm(values), 20));
  }
  fmt::print("\n");
  for (const auto& [label, values] : gradients) {
    fmt::print(" {}      RMS Gradient over All Atoms{}\n", label, digits.widening(rms(values), 20));
  }
}

void testgrad(const Arguments& arguments) {
  const Request request = read_request(arguments);
  const Input input = open_input(arguments, Use::energy);
  const double per_frame = request.numerical ? 6.0 * input.system.atom_count() : 1;
  const Hardware hardware =
      open_hardware(arguments, input, {.evaluations = per_frame * input.rough_frame_count});
  Evaluator evaluator(*hardware.device, input.system, input.configuration, hardware.precision);
  std::optional<FiniteDifferences> differences;
  if (request.numerical) differences.emplace(*hardware.device, input.system, input.configuration);

  for_each_frame(input, [&](const Configuration& frame) {
    const Evaluation evaluation = evaluator.evaluate(frame.positions, frame.cell.lattice());
    std::vector<LabelledGradient> gradients;
    if (request.analytical) gradients.push_back({"Anlyt", evaluation.gradient});
    if (differences) gradients.push_back({"Numer", differences->gradient(frame, request.step)});
    print_total_energy(evaluation.energy, digits_of(input));
    if (!gradients.empty()) print_gradients(gradients, digits_of(input));
  });
}

}  // namespace

Command testgrad_command() {
  return {.name = "testgrad",
          .summary = "Analytical against numerical gradient, for every frame",
          .answers =
              "[ANALYTICAL [NUMERICAL [STEP]]]\n"
              "ANALYTICAL, NUMERICAL: Y (the default) or N\n"
              "STEP: of the central differences, in Angstroms; default 1e-5",
          .example = "engine testgrad system.xyz params.key Y N",
          .options = {},
          .run = testgrad};
}

}  // namespace polmd::cli
