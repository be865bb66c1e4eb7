#include "cli/dynamic_replicas.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <sstream>
#include <utility>

#include "cli/dynamic_log.hpp"
#include "cli/dynamic_request.hpp"
#include "cli/replica_session.hpp"
#include "cli/result.hpp"
#include "cli/session.hpp"

namespace polmd::cli {
namespace {

constexpr auto replica_options = std::to_array<Option>({
    {"--replicas", "N", "Run N copies with their own random numbers, in BASE.replicas"},
    {"--max-temperature", "K", "Spread the replicas from the temperature to this, and exchange"},
    {"--temperatures", "K,K,...", "A replica at each, with exchange"},
    {"--exchange-interval", "PS", "Between exchanges on a ladder; default 1, and 0 for none"},
});

/// Empty if the option is absent.
std::vector<double> listed_temperatures(const Arguments& arguments) {
  const std::optional<Argument> list = arguments.option("--temperatures");
  if (!list) return {};
  if (arguments.option("--temperature") || arguments.option("--max-temperature")) {
    throw UsageError("--temperatures takes the place of --temperature and --max-temperature");
  }
  std::vector<double> temperatures;
  std::istringstream items(list->text);
  for (Argument item{"each of --temperatures", ""}; std::getline(items, item.text, ',');) {
    temperatures.push_back(item.positive_real());
  }
  if (temperatures.size() < 2 || !std::ranges::is_sorted(temperatures)) {
    list->refuse("two or more temperatures in rising order");
  }
  return temperatures;
}

int replica_count(const Arguments& arguments, const std::vector<double>& listed) {
  const std::optional<Argument> given = arguments.option("--replicas");
  if (!given && listed.empty()) throw UsageError("--replicas must say how many replicas to run");
  const std::int64_t count = given ? given->positive_integer() : std::ssize(listed);
  if (count > most_replicas)
    throw UsageError(fmt::format("the limit is {} replicas", most_replicas));
  if (!listed.empty() && count != std::ssize(listed)) given->refuse("the count of --temperatures");
  return static_cast<int>(count);
}

SetPlan plan_replicas(const Arguments& arguments) {
  std::vector<double> temperatures = listed_temperatures(arguments);
  const int count = replica_count(arguments, temperatures);
  const std::optional<Argument> highest = arguments.option("--max-temperature");
  const bool is_ladder = highest || !temperatures.empty();
  if (is_ladder && count < 2) throw UsageError("a ladder needs two replicas or more");
  if (!is_ladder && arguments.option("--exchange-interval")) {
    throw UsageError("--exchange-interval needs --max-temperature or --temperatures");
  }
  if (arguments.option("--profile")) throw UsageError("--profile times a single run, not replicas");
  const double interval =
      is_ladder ? arguments.nonnegative_option("--exchange-interval").value_or(1) : 0;
  RunRequest request = run_request_of(arguments);
  if (!temperatures.empty()) request.temperature = temperatures.front();

  Input input = open_input(arguments, Use::dynamics);
  if (is_ladder && !request.temperature) request.temperature = input.keywords.real("temperature");
  const RunPlan run = plan_run(input, request);
  const double lowest = run.scheme.first_temperature;
  if (is_ladder) require_constant_temperature(run, "a ladder of temperatures");
  if (lowest == 0) {
    throw InputError("without a temperature for their first velocities, all copies would be alike",
                     "give --temperature, and --ensemble nve to keep the energy constant");
  }
  if (highest && highest->real() <= lowest)
    highest->refuse(fmt::format("more than {:g} K", lowest));
  if (temperatures.empty()) {
    temperatures = temperature_ladder(lowest, highest ? highest->real() : lowest, count);
  }

  SetPlan plan{.input = std::move(input), .run = run, .folder = {}, .states = {}};
  plan.folder = replicas_folder(plan.input.files.coordinates);
  for (const double kelvins : temperatures)
    plan.states.push_back({plan.input.alchemy.lambdas, kelvins});
  if (interval > 0) plan.steps_per_exchange = run.steps_in(interval);
  return plan;
}

void report_replicas(const SetPlan& plan, const SetSummary& summary) {
  fmt::print("\n{:>8}{:>12}{:>14}{:>14}{:>18}{}\n\n", "Replica", "Target (K)", "Time (ps)",
             "Mean T (K)", "Mean Potential", summary.tallies.empty() ? "" : "  Swaps with Next");
  Json replicas = Json::array();
  for (int index = 0; index < plan.size(); ++index) {
    const ReplicaSummary& replica = summary.replicas[index];
    const auto mean = [&](const Statistic& values) {
      return replica.frames > 0 ? values.mean() : NAN;
    };
    const double temperature = mean(replica.averages.temperature);
    const double potential = mean(replica.averages.potential_energy);
    const double swaps =
        index < std::ssize(summary.tallies) ? acceptance(summary.tallies[index]) : NAN;
    fmt::print("{:8}{}{}{}{}{}\n", index, fixed(plan.states[index].temperature, 12, 2),
               fixed(replica.total_time, 14, 4), fixed_or_dash(temperature, 14, 2),
               fixed_or_dash(potential, 18, 4),
               summary.tallies.empty() ? "" : fixed_or_dash(swaps, 17, 3));
    replicas.append({{"folder", replica_folder(plan.folder, index)},
                     {"target_temperature_k", plan.states[index].temperature},
                     {"steps", replica.steps},
                     {"total_time_ps", replica.total_time},
                     {"mean_temperature_k", temperature},
                     {"mean_potential_kcal_mol", potential},
                     {"acceptance", swaps}});
  }
  const double speed = nanoseconds_per_day(summary, plan);
  print_performance(speed, summary.seconds, {{"Replicas", std::to_string(plan.size())}});
  record("replicas", replicas);
  record("wall_time_s", summary.seconds);
  record("ns_per_day", speed);
}

}  // namespace

std::vector<Option> with_replica_options(std::vector<Option> options) {
  options.insert(options.end(), replica_options.begin(), replica_options.end());
  return options;
}

bool asks_for_replicas(const Arguments& arguments) {
  return std::ranges::any_of(replica_options, [&](const Option& option) {
    return arguments.option(option.names).has_value();
  });
}

void run_replicas(const Arguments& arguments) {
  ReplicaSession::run(arguments, [&](ReplicaSession& session) {
    const std::array plans{plan_replicas(arguments)};
    const std::vector<SetSummary> summaries =
        session.run_sets(plans, std::array{std::string("Replica")});
    report_ending(summaries);
    report_replicas(plans.front(), summaries.front());
  });
}

}  // namespace polmd::cli
