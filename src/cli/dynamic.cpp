#include "tasks/dynamic.hpp"

#include <fmt/format.h>

#include <utility>

#include "cli/dynamic_log.hpp"
#include "cli/dynamic_replicas.hpp"
#include "cli/dynamic_request.hpp"
#include "cli/dynamic_result.hpp"
#include "cli/dynamic_stops.hpp"
#include "cli/session.hpp"

namespace polmd::cli {
namespace {

void run(const Arguments& arguments) {
  if (asks_for_replicas(arguments)) {
    run_replicas(arguments);
    return;
  }
  const RunRequest request = run_request_of(arguments);
  const Stops stops(arguments.positive_option("--max-hours"));
  const Input input = open_input(arguments, Use::dynamics);
  const RunPlan plan = plan_run(input, request);
  RunFiles files(input, plan);
  RunStart start = read_start(input, plan);
  record_plan(plan, start);
  if (start.steps == 0) {
    record_summary({.total_time = start.progress.time()}, plan, files);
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
  log.print_plan(start);
  const std::int64_t steps = start.steps;
  const bool continues = start.progress.step > 0;
  DynamicsRun dynamics(*hardware.device, hardware.precision, input, plan, std::move(start), files);
  log.print_continuation(continues ? std::optional(dynamics.continues_exactly()) : std::nullopt);
  log.expect_steps(steps);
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
              "engine dynamic water.xyz -k water.key 1000 2.0 1.0 2 298\n"
              "engine dynamic water.xyz water.key --until 1000 --replicas 8 --max-temperature 330",
          .options = with_run_options(with_replica_options(
              {{"--max-hours", "H", "Stop with a checkpoint within this wall time"},
               {"--profile", "", "Time each stage of a step, which slows the run"}})),
          .run = run};
}

}  // namespace polmd::cli
