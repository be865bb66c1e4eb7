#include "cli/dynamic_request.hpp"

#include <fmt/format.h>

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

}  // namespace

RunRequest run_request_of(const Arguments& arguments) {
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
  request.end_time = arguments.positive_option("--until");
  return request;
}

std::vector<Option> with_run_options(const std::vector<Option>& more) {
  std::vector<Option> options{
      {"--steps", "N", "Steps of this run; else STEPS, else 1000"},
      {"--time-step", "FS", "In fs; else TIME-STEP, else 1"},
      {"--save-interval", "PS", "Between frames; else SAVE-INTERVAL, else 0.1 ps"},
      {"--ensemble", "nve|nvt|nph|npt",
       "Else ENSEMBLE, else by whether a pressure or a temperature is named"},
      {"--temperature", "K",
       "Of the thermostat and the first velocities; else TEMPERATURE, else 298"},
      {"--pressure", "ATM", "Of the barostat; else TARGET-PRESSURE, else 1"},
      {"--until", "PS", "End at this total time, earlier runs included; overrules STEPS"},
  };
  options.insert(options.end(), more.begin(), more.end());
  return options;
}

}  // namespace polmd::cli
