#include "tasks/dynamic.hpp"

#include <fmt/format.h>

#include <utility>

#include "cli/dynamic_log.hpp"
#include "cli/dynamic_stops.hpp"
#include "cli/session.hpp"

namespace polmd::cli {
namespace {

/// A setting that can be given by a flag or at a place of Tinker's form, but not both ways.
std::optional<Argument> setting(const Arguments& arguments, std::string_view flag,
                                std::size_t place, std::string_view name) {
  const std::optional<Argument> named = arguments.option(flag);
  const std::optional<Argument> placed = arguments.answer(place, name);
  if (named && placed) {
    throw UsageError(fmt::format("{} is given twice: as '{}' and by {}", name, placed->text, flag));
  }
  return named ? named : placed;
}

std::optional<double> positive_option(const Arguments& arguments, std::string_view flag) {
  const std::optional<Argument> given = arguments.option(flag);
  return given ? std::optional(given->positive_real()) : std::nullopt;
}

RunRequest request_of(const Arguments& arguments) {
  RunRequest request;
  if (const auto steps = setting(arguments, "--steps", 0, "the number of steps")) {
    request.steps = steps->positive_integer();
  }
  if (const auto time_step = setting(arguments, "--time-step", 1, "the time step")) {
    request.time_step = time_step->positive_real();
  }
  if (const auto interval = setting(arguments, "--save-interval", 2, "the save interval")) {
    request.save_interval = interval->positive_real();
  }
  if (const auto ensemble = setting(arguments, "--ensemble", 3, "the ensemble")) {
    const std::size_t place = ensemble->choice({"nve", "nvt", "nph", "npt", "1", "2", "3", "4"});
    request.ensemble = static_cast<Ensemble>(place % 4);
  }
  // Tinker reads only the values that its mode uses, and scripts do pass words after those.
  const bool heated = request.ensemble != Ensemble::nve && request.ensemble != Ensemble::nph;
  const bool pressed = request.ensemble == Ensemble::nph || request.ensemble == Ensemble::npt;
  const auto temperature = heated ? setting(arguments, "--temperature", 4, "the temperature")
                                  : arguments.option("--temperature");
  if (temperature) request.temperature = temperature->positive_real();
  const auto pressure = pressed ? setting(arguments, "--pressure", heated ? 5 : 4, "the pressure")
                                : arguments.option("--pressure");
  if (pressure) request.pressure = pressure->real();
  request.end_time = positive_option(arguments, "--until");
  return request;
}

void run(const Arguments& arguments) {
  const RunRequest request = request_of(arguments);
  const Stops stops(positive_option(arguments, "--max-hours"));
  const Input input = open_input(arguments, Use::dynamics);
  const RunPlan plan = plan_run(input, request);
  RunFiles files(input, plan);
  RunStart start = read_start(input, plan);
  if (start.steps == 0) {
    fmt::print("\n Nothing to do: the total time is {:.10g} ps already\n", start.progress.time());
    return;
  }
  // The earlier steps count too, or the short last run of a chain would leave the GPU.
  const double all_steps =
      static_cast<double>(start.progress.step) + static_cast<double>(start.steps);
  const Hardware hardware = open_hardware(arguments, input,
                                          {.precision = Precision::mixed,
                                           .evaluations = all_steps,
                                           .profiled = arguments.option("--profile").has_value()});
  DynamicLog log(input.system, plan, start.configuration.cell, files, digits_of(input));
  log.print_settings(start);
  const bool continues = start.progress.step > 0;
  DynamicsRun dynamics(*hardware.device, hardware.precision, input, plan, std::move(start), files);
  log.print_continuation(continues ? std::optional(dynamics.continues_exactly()) : std::nullopt);
  try {
    log.print_summary(dynamics.run(log, [&](double seconds) { return stops.due(seconds); }));
  } catch (const NumericalFault&) {
    save_failed_structure(input, dynamics.configuration());
    throw;
  }
}

}  // namespace

Command dynamic_command() {
  return {.name = "dynamic",
          .summary = "Run molecular dynamics",
          .answers =
              "STEPS TIME-STEP SAVE-INTERVAL MODE TEMPERATURE PRESSURE, in place of the options; "
              "MODE is 1 for NVE, 2 for NVT, 3 for NPH (with no TEMPERATURE) or 4 for NPT",
          .example =
              "engine dynamic water.xyz water.key --steps 5000 --temperature 298\n"
              "engine dynamic water.xyz -k water.key 1000 2.0 1.0 2 298",
          .options = {{"--steps", "N", "Steps of this run; else STEPS, else 1000"},
                      {"--time-step", "FS", "In fs; else TIME-STEP, else 1"},
                      {"--save-interval", "PS", "Between frames; else SAVE-INTERVAL, else 0.1 ps"},
                      {"--ensemble", "nve|nvt|nph|npt",
                       "Else ENSEMBLE, else by whether a pressure or a temperature is named"},
                      {"--temperature", "K",
                       "Of the thermostat and the first velocities; else TEMPERATURE, else 298"},
                      {"--pressure", "ATM", "Of the barostat; else TARGET-PRESSURE, else 1"},
                      {"--until", "PS",
                       "End at this total time, earlier runs included; overrules STEPS"},
                      {"--max-hours", "H", "Stop with a checkpoint within this wall time"},
                      {"--profile", "", "Time each stage of a step, which slows the run"}},
          .run = run};
}

}  // namespace polmd::cli
