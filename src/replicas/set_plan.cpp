#include "replicas/set_plan.hpp"

#include <fmt/format.h>

#include <cmath>

#include "io/files.hpp"
#include "io/input_error.hpp"
#include "physics/units.hpp"

namespace polmd {

double SetPlan::reduced_potential(int state, double energy, double volume) const {
  const double pressure = run.scheme.barostat ? run.scheme.barostat->pressure : 0;
  return (energy + pressure / units::atmospheres * volume) /
         (units::gas_constant * states[state].temperature);
}

std::filesystem::path replicas_folder(const std::filesystem::path& coordinates) {
  return sibling(coordinates, ".replicas");
}

std::filesystem::path lock_of_set(const std::filesystem::path& set_folder) {
  return set_folder / "replicas.lock";
}

std::filesystem::path replica_folder(const std::filesystem::path& set_folder, int replica) {
  return set_folder / fmt::format("{:02}", replica);
}

std::vector<double> temperature_ladder(double lowest, double highest, int count) {
  std::vector<double> temperatures(count, lowest);
  for (int rung = 1; rung < count; ++rung) {
    temperatures[rung] *= std::pow(highest / lowest, rung / (count - 1.0));
  }
  return temperatures;
}

void require_constant_temperature(const RunPlan& plan, const std::string& purpose) {
  if (!plan.scheme.bath)
    throw InputError(purpose + " needs a thermostat", "give --ensemble nvt or npt");
  if (plan.scheme.bath->ramp) {
    throw InputError(purpose + " needs a constant temperature", "remove FINAL-TEMPERATURE");
  }
}

}  // namespace polmd
