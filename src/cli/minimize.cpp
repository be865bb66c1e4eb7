#include "tasks/minimize.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <filesystem>

#include "cli/progress_meter.hpp"
#include "cli/result.hpp"
#include "cli/session.hpp"
#include "io/files.hpp"
#include "model/molecules.hpp"

namespace polmd::cli {
namespace {

/// Tinker's words, in the order of `Termination`.
constexpr std::array ending_names{"SmallGrad", "IterLimit", "NoProgress"};

/// Rounding coordinates to 6 decimals adds about 5e-4 kcal/mol/Å to the RMS gradient, so a tight
/// goal needs more of them, and more to show that it was met.
int extra_decimals(const Keywords& keywords, double rms_goal) {
  if (keywords.has("digits") || rms_goal >= 5e-3) return 0;
  return rms_goal >= 5e-5 ? 2 : 4;
}

/// An interval of 0 means never.
bool is_due(const Iteration& iteration, std::int64_t interval) {
  return interval > 0 && iteration.number % interval == 0;
}

/// Prints each row one call late, so that the last can carry the ending.
class IterationTable {
 public:
  IterationTable(const Keywords& keywords, Precision precision)
      : interval_(keywords.has("printout") ? keywords.integer("printout") : 1),
        stage_(precision == Precision::mixed ? Stage::mixed : Stage::full) {}

  void add(const Iteration& iteration) {
    if (held_ && (!held_->move || is_due(*held_, interval_))) print_row(*held_, "");
    if (iteration.stage != stage_) {
      fmt::print("\n {}\n", iteration.stage == Stage::overlaps
                                ? "Relaxing overlaps without electrostatics"
                            : stage_ == Stage::overlaps ? "Continuing with all terms"
                                                        : "Continuing in double precision");
    }
    // ForceBalance reads rows up to the first other line, unless this heading follows again.
    if (!held_ || iteration.stage != stage_) {
      fmt::print(
          "\n Limited Memory BFGS Quasi-Newton Optimization :\n\n"
          " QN Iter     F Value      G RMS      F Move   X Move   Angle  FG Call  Comment\n\n");
    }
    held_ = iteration;
    stage_ = iteration.stage;
  }

  static void print_row(const Iteration& row, std::string_view comment) {
    const std::string move = row.move ? fixed(row.move->energy_drop, 12, 4) +
                                            fixed(row.move->distance, 9, 4) +
                                            fixed(row.move->angle, 8, 2)
                                      : "";
    fmt::print("{:6}{}{}{:29} {:6}{}{}\n", row.number, fixed(row.energy, 14, 4),
               fixed(row.rms_gradient, 11, 4), move, row.evaluations, comment.empty() ? "" : "   ",
               comment);
    flush_output();
  }

 private:
  std::int64_t interval_;
  Stage stage_;
  std::optional<Iteration> held_;
};

/// The next version of BASE.xyz. Each save replaces it whole.
class StructureFile {
 public:
  StructureFile(const Input& input, int least_decimals)
      : input_(input),
        path_(input.new_file(".xyz")),
        formatter_(input.frame_formatter(least_decimals)) {
    require_writable(path_);
  }

  void save(Configuration configuration) const {
    if (configuration.cell.periodic() && input_.keywords.has("wrap-coords")) {
      wrap_molecules(configuration.positions, input_.topology, configuration.cell);
    }
    replace_file(path_, formatter_.format(configuration.positions, configuration.cell.box()));
  }

  std::string name() const { return path_.string(); }

 private:
  const Input& input_;
  std::filesystem::path path_;
  FrameFormatter formatter_;
};

void print_ending(const Minimization& result, int atom_count, Digits digits) {
  const auto& [ending, last] = result;
  const std::string_view reason = ending_names.at(static_cast<std::size_t>(ending));
  IterationTable::print_row(last, reason);
  fmt::print("\n LBFGS  --  {} due to {}\n\n",
             ending == Termination::converged ? "Normal Termination" : "Incomplete Convergence",
             reason);
  fmt::print(" Final Function Value :{}\n", digits.widening(last.energy, 18));
  fmt::print(" Final RMS Gradient :  {}\n", digits.widening(last.rms_gradient, 18));
  fmt::print(" Final Gradient Norm : {}\n",
             digits.widening(last.rms_gradient * std::sqrt(atom_count), 18));
  record("converged", ending == Termination::converged);
  record("ending", reason);
  record("iterations", last.number);
  record("evaluations", last.evaluations);
  record("potential_kcal_mol", last.energy);
  record("rms_gradient_kcal_mol_angstrom", last.rms_gradient);
}

void run_minimization(const Arguments& arguments) {
  constexpr double usual_evaluations = 500;
  const auto answer = arguments.answer(0, "the RMS gradient");
  const double goal = answer ? answer->positive_real() : 0.01;
  const Input input = open_input(arguments, Use::minimization);
  const int extra = extra_decimals(input.keywords, goal);
  const StructureFile file(input, 6 + extra);
  const Hardware hardware = open_hardware(
      arguments, input, {.precision = Precision::mixed, .evaluations = usual_evaluations});
  const MinimizeSettings settings{.rms_gradient = goal,
                                  .iteration_limit = input.keywords.integer("maxiter"),
                                  .precision = hardware.precision};

  Configuration configuration = input.configuration;
  IterationTable table(input.keywords, settings.precision);
  const std::int64_t save_interval = input.keywords.integer("writeout");
  ProgressMeter meter({.unit = "iterations"});
  const auto observe = [&](const Iteration& iteration) {
    table.add(iteration);
    meter.update(iteration.number,
                 fmt::format("RMS gradient {:.3g}, goal {:g}", iteration.rms_gradient, goal));
    if (iteration.move && is_due(iteration, save_interval)) file.save(configuration);
  };
  try {
    const Minimization result =
        minimize(*hardware.device, input.system, configuration, settings, observe);
    file.save(configuration);  // before the line that drivers wait for
    print_ending(result, input.system.active_count(), {digits_of(input).decimals + extra});
    fmt::print("\n Structure Written To :  {}\n", file.name());
    record("structure", file.name());
  } catch (const NumericalFault&) {
    save_failed_structure(input, configuration);
    throw;
  }
}

}  // namespace

Command minimize_command() {
  return {.name = "minimize",
          .summary = "Energy minimization by L-BFGS; writes the next version of BASE.xyz",
          .answers =
              "[RMS]\n"
              "RMS: the gradient per atom to reach, in kcal/mol/Angstrom; default 0.01",
          .example = "engine minimize system.xyz params.key 0.1",
          .options = {},
          .run = run_minimization};
}

}  // namespace polmd::cli
