#include <fmt/format.h>

#include <utility>

#include "cli/dynamic_request.hpp"
#include "cli/free_energy_log.hpp"
#include "cli/replica_session.hpp"
#include "cli/result.hpp"
#include "cli/session.hpp"
#include "forces/mapped.hpp"
#include "io/line_reader.hpp"
#include "replicas/free_energy_results.hpp"
#include "replicas/gas_leg.hpp"
#include "replicas/schedule.hpp"

namespace polmd::cli {
namespace {

/// What both legs follow; times are in ps.
struct Protocol {
  std::vector<Lambdas> schedule;
  std::filesystem::path folder;
  double equilibration = 0, sample_interval = 0;
  std::optional<double> exchange_interval = {};
  RunRequest request = {};
};

void check_leg_input(const Input& input) {
  if (!input.alchemy.has_ligand()) {
    throw InputError(input.files.coordinates.string() + " has no ligand whose free energy to find",
                     "name its atoms in the key file, such as `ligand -1 13`");
  }
  if (input.keywords.real_or("exfld-freq", 0) != 0) {
    throw input.keywords.find("exfld-freq")->error("an alternating field allows no equilibrium");
  }
  for (const std::string_view name : {"ele-lambda", "vdw-lambda"}) {
    if (input.keywords.real(name) == 1) continue;
    throw input.keywords.find(name)->error("free-energy takes the lambdas from its schedule",
                                           "remove this line; --schedule names other states");
  }
}

Protocol protocol_of(const Arguments& arguments, const Input& input) {
  const double torsion = input.alchemy.lambdas.torsion;
  const std::optional<Argument> file = arguments.option("--schedule");
  Protocol protocol{
      .schedule = file ? parse_schedule(read_text(file->text), torsion) : usual_schedule(torsion),
      .folder = free_energy_folder(input.files.coordinates),
      .equilibration = arguments.nonnegative_option("--equilibration").value_or(50),
      .sample_interval = arguments.positive_option("--sample-interval").value_or(0.5),
      .exchange_interval = arguments.positive_option("--exchange-interval"),
      .request = run_request_of(arguments)};
  if (arguments.option("--exchange") && !protocol.exchange_interval) protocol.exchange_interval = 1;

  const double time = arguments.positive_option("--time").value_or(500);
  if (time < protocol.sample_interval) {
    throw UsageError(
        fmt::format("{:g} ps of --time hold no sample at a --sample-interval of {:g} ps", time,
                    protocol.sample_interval));
  }
  RunRequest& request = protocol.request;
  request.end_time = protocol.equilibration + time;
  if (!request.temperature) request.temperature = input.keywords.real("temperature");
  if (!request.save_interval) request.save_interval = input.keywords.real_or("save-interval", 5);
  return protocol;
}

SetPlan plan_leg(Input input, const Protocol& protocol, const RunRequest& request,
                 std::string_view name) {
  const RunPlan run = plan_run(input, request);
  require_constant_temperature(run, "a free energy");
  SetPlan plan{.input = std::move(input),
               .run = run,
               .folder = protocol.folder / name,
               .states = {},
               .steps_per_exchange =
                   protocol.exchange_interval ? run.steps_in(*protocol.exchange_interval) : 0,
               .sampler = Sampler{run.steps_in(protocol.sample_interval), protocol.equilibration}};
  for (const Lambdas& lambdas : protocol.schedule) {
    plan.states.push_back({lambdas, run.scheme.first_temperature});
  }
  return plan;
}

SetPlan plan_gas_leg(const Arguments& arguments, const Input& liquid, const Protocol& protocol,
                     const std::string& coordinates) {
  const std::optional<Argument> key = arguments.option("--gas-key");
  Input gas = load_gas_leg(liquid, coordinates, key ? key->text : "");
  if (key) pass_on_warnings(gas.messages.warnings);
  check_leg_input(gas);
  RunRequest request = protocol.request;
  if (gas.keywords.real_or("temperature", request.temperature.value()) != request.temperature &&
      !arguments.option("--temperature")) {
    throw gas.keywords.find("temperature")->error("the liquid has another temperature");
  }
  request.ensemble = Ensemble::nvt;
  request.pressure.reset();
  request.time_step =
      arguments.positive_option("--gas-time-step").value_or(gas.keywords.real_or("time-step", 0.5));
  return plan_leg(std::move(gas), protocol, request, "gas");
}

std::vector<SetPlan> plan_legs(const Arguments& arguments) {
  if (!arguments.answers.empty()) {
    throw UsageError(fmt::format("free-energy takes options, not '{}'", arguments.answers.front()));
  }
  const std::optional<Argument> gas = arguments.option("--gas");
  if (!gas && (arguments.option("--gas-key") || arguments.option("--gas-time-step"))) {
    throw UsageError("--gas must name the coordinates of the gas leg");
  }
  const Input input = open_input(arguments, Use::dynamics);
  check_leg_input(input);
  const Protocol protocol = protocol_of(arguments, input);
  const bool is_liquid = gas || input.configuration.cell.box();
  std::vector<SetPlan> legs;
  legs.push_back(plan_leg(input, protocol, protocol.request, is_liquid ? "liquid" : "gas"));
  if (gas) legs.push_back(plan_gas_leg(arguments, input, protocol, gas->text));
  return legs;
}

void run_free_energy(const Arguments& arguments) {
  ReplicaSession::run(arguments, [&](ReplicaSession& session) {
    const std::vector<SetPlan> legs = plan_legs(arguments);
    const std::vector<SetSummary> summaries = session.run_sets(
        legs, mapped(legs, [](const SetPlan& leg) { return leg_title(leg.folder.filename()); }));
    if (!session.is_first_rank()) return;
    report_ending(summaries);
    report_free_energies(legs, summaries);
  });
}

}  // namespace

Command free_energy_command() {
  return {
      .name = "free-energy",
      .summary = "Find the free energy of switching a ligand on, or of its hydration",
      .answers = "",
      .example =
          "engine free-energy solvated.xyz liquid.key --gas ligand.xyz --time-step 2\n"
          "mpirun -n 4 engine free-energy complex.xyz complex.key --time 2000 --exchange",
      .options = {{"--schedule", "FILE",
                   "A line of ELE-LAMBDA VDW-LAMBDA [TORS-LAMBDA] for each window; default 18"},
                  {"--time", "PS", "Sampled in each window, earlier runs included; default 500"},
                  {"--equilibration", "PS", "Before that; default 50"},
                  {"--sample-interval", "PS", "Between evaluations of all states; default 0.5"},
                  {"--exchange", "", "Swap configurations between neighbouring windows"},
                  {"--exchange-interval", "PS", "Between such swaps; default 1"},
                  {"--gas", "FILE", "The ligand alone, for the hydration free energy"},
                  {"--gas-key", "FILE", "Default the liquid's, less its cell, cutoffs and baths"},
                  {"--gas-time-step", "FS", "Else TIME-STEP of --gas-key, else 0.5"},
                  {"--time-step", "FS", "Else TIME-STEP, else 1"},
                  {"--save-interval", "PS",
                   "Between frames and checkpoints; else SAVE-INTERVAL, else 5"},
                  {"--ensemble", "nvt|npt",
                   "Else ENSEMBLE, else NPT if a pressure or a barostat is named"},
                  {"--temperature", "K", "Else TEMPERATURE, else 298"},
                  {"--pressure", "ATM", "Of the barostat; else TARGET-PRESSURE, else 1"},
                  {"--max-hours", "H", "Stop with checkpoints within this wall time"}},
      .run = run_free_energy};
}

}  // namespace polmd::cli
