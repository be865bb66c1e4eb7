#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>

#include "cli/frames.hpp"
#include "cli/reports.hpp"
#include "cli/result.hpp"
#include "cli/session.hpp"
#include "tasks/atom_vectors.hpp"
#include "tasks/derivatives.hpp"

namespace polmd::cli {
namespace {

struct GradientRequest {
  bool analytical = true;
  bool numerical = true;
  double step = 1e-5;  ///< Å
  bool by_term = false;
};

struct LabelledGradient {
  std::string_view label, member;  ///< in the text, and in JSON
  AtomVectors values;
};

GradientRequest gradient_request(const Arguments& arguments) {
  GradientRequest request;
  std::size_t place = 0;
  const auto next = [&](std::string_view name) { return arguments.answer(place++, name); };
  if (const auto answer = next("ANALYTICAL")) request.analytical = answer->yes();
  if (const auto answer = next("NUMERICAL")) request.numerical = answer->yes();
  if (request.numerical) {
    if (const auto answer = next("the step")) request.step = answer->positive_real();
  }
  if (const auto answer = next("BYTERM"))
    request.by_term = lower_case(answer->text).starts_with('y');
  return request;
}

using Gradients = std::vector<LabelledGradient>;

/// The gradients of one system that the user asked for.
class GradientTest {
 public:
  GradientTest(const Hardware& hardware, const System& system, const Configuration& first,
               const GradientRequest& request)
      : request_(request), evaluator_(*hardware.device, system, first, hardware.precision) {
    if (request.numerical) differences_.emplace(*hardware.device, system, first);
  }

  std::pair<Evaluation, Gradients> run(const Configuration& frame, Detail detail) {
    Evaluation evaluation = evaluator_.evaluate(frame.positions, frame.cell.lattice(), detail);
    Gradients gradients;
    if (request_.analytical) {
      gradients.push_back({"Anlyt", "analytical_kcal_mol_angstrom", evaluation.gradient});
    }
    if (differences_) {
      gradients.push_back(
          {"Numer", "numerical_kcal_mol_angstrom", differences_->gradient(frame, request_.step)});
    }
    return {std::move(evaluation), std::move(gradients)};
  }

 private:
  GradientRequest request_;
  Evaluator evaluator_;
  std::optional<FiniteDifferences> differences_;
};

void print_rows(std::string_view heading, const Gradients& gradients, Digits digits, Json& result) {
  const int width = 8 + digits.decimals;
  fmt::print("\n {} :\n\n", heading);
  fmt::print("  Type      Atom       {1:>{0}}{2:>{0}}{3:>{0}}  {4:>{0}}\n\n", width, "dE/dX",
             "dE/dY", "dE/dZ", "Norm");
  for (std::size_t atom = 0; atom < gradients.front().values.size(); ++atom) {
    for (const auto& [label, member, values] : gradients) {
      fmt::print(" {} {:9}       {}  {}\n", label, atom + 1, digits.widening(values[atom], 12),
                 digits.widening(norm(values[atom]), 12));
    }
  }
  if (!wants_json()) return;
  for (const auto& [label, member, values] : gradients) result.set(member, values);
}

void print_norms(const Gradients& gradients, Digits digits) {
  fmt::print("\n Total Gradient Norm and RMS Gradient per Atom :\n\n");
  for (const auto& [label, member, values] : gradients) {
    fmt::print(" {}      Total Gradient Norm Value  {}\n", label,
               digits.widening(norm(values), 20));
  }
  fmt::print("\n");
  for (const auto& [label, member, values] : gradients) {
    fmt::print(" {}      RMS Gradient over All Atoms{}\n", label, digits.widening(rms(values), 20));
  }
}

void testgrad(const Arguments& arguments) {
  const GradientRequest request = gradient_request(arguments);
  const Input input = open_input(arguments, Use::energy);
  const Digits digits = digits_of(input);
  const double per_frame = request.numerical ? 6.0 * input.system.atom_count() : 1;
  const Hardware hardware =
      open_hardware(arguments, input, {.evaluations = per_frame * input.rough_frame_count});
  GradientTest whole(hardware, input.system, input.configuration, request);

  for_each_frame(input, [&](const Configuration& frame, Json& result) {
    const auto [evaluation, gradients] =
        whole.run(frame, request.by_term ? Detail::breakdown : Detail::totals);
    print_total_energy(evaluation.energy, digits, result);
    if (gradients.empty()) return;
    // The gradient of a term is what goes when it is switched off.
    Json terms = Json::object();
    for (const TermEnergy& term : evaluation.terms) {
      Gradients parts = GradientTest(hardware, input.system_without(term.term), frame, request)
                            .run(frame, Detail::gradient)
                            .second;
      for (std::size_t i = 0; i < parts.size(); ++i) {
        std::ranges::transform(gradients[i].values, parts[i].values, parts[i].values.begin(),
                               std::minus());
      }
      Json part = Json::object();
      print_rows(fmt::format("Gradient of {}", label(term.term)), parts, digits, part);
      terms.set(label(term.term), std::move(part));
    }
    if (request.by_term) result.set("terms", std::move(terms));
    print_rows("Cartesian Gradient Breakdown over Individual Atoms", gradients, digits, result);
    print_norms(gradients, digits);
  });
}

}  // namespace

Command testgrad_command() {
  return {.name = "testgrad",
          .summary = "Analytical against numerical gradient, for every frame",
          .answers =
              "[ANALYTICAL [NUMERICAL [STEP] [BYTERM]]]\n"
              "ANALYTICAL, NUMERICAL: Y (the default) or N\n"
              "STEP: of the central differences, in Angstroms; default 1e-5\n"
              "BYTERM: Y for the gradient of each term too",
          .example = "engine testgrad system.xyz params.key Y N",
          .options = {},
          .run = testgrad};
}

}  // namespace polmd::cli
