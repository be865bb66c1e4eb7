#include <cmath>

#include "dynamics/systems.hpp"
#include "support/devices.hpp"

namespace polmd {
namespace {

using namespace test;

constexpr double temperature = 250;
constexpr double thermal_energy = units::gas_constant * temperature;

double kinetic_energy(const System& system, const std::vector<Vec3d>& velocities) {
  double twice = 0;
  for (int atom = 0; atom < system.atom_count(); ++atom) {
    twice += system.masses[atom] * dot(velocities[atom], velocities[atom]);
  }
  return twice / (2 * units::kcal);
}

DEVICE_TEST_CASE("Bussi's thermostat gives the canonical kinetic energy", "[dynamics]") {
  const auto [per_side, key, degrees] =
      GENERATE(table<int, std::string, int>({{1, "", 3}, {2, "", 18}, {2, "a-axis 30\n", 21}}));
  const Input input = argon_grid(per_side, 3.9, key);
  const Scheme scheme{.time_step = 0.005,
                      .bath = Bath{.temperature = temperature, .coupling_time = 0.005},
                      .first_temperature = temperature,
                      .seed = 3};
  REQUIRE(degrees_of_freedom(input.system, scheme) == degrees);
  const int steps = 5000;
  Statistic kinetic;
  for (const Sample& sample : simulate(device, input, scheme).advance(steps, every_step)) {
    kinetic.add(sample.kinetic_energy / thermal_energy);
  }
  // K/kT is a gamma variate of shape N/2. With τ = Δt, about every other step is independent.
  const double shape = 0.5 * degrees;
  const double independent = steps * std::tanh(0.5);
  CHECK_THAT(kinetic.mean(), WithinAbs(shape, 4 * std::sqrt(shape / independent)));
  CHECK_THAT(std::pow(kinetic.deviation(), 2),
             WithinRel(shape, 4 * std::sqrt((2 + 6 / shape) / independent)));
}

TEST_CASE("The kinetic energy relaxes with the coupling time", "[dynamics]") {
  const BussiThermostat thermostat{
      .memory = 0.75, .thermal_energy = 2, .degrees_of_freedom = 10, .seed = 4};
  Statistic after;
  for (int step = 0; step < 10000; ++step)
    after.add(50 * std::pow(thermostat.scale(50, thermostat.noise(step)), 2));
  CHECK_THAT(after.mean(), WithinAbs(0.75 * 50 + 0.25 * 10, 4 * after.deviation() / 100));
}

DEVICE_TEST_CASE("The velocities handed out include the thermostat's last factor", "[dynamics]") {
  const Input input = argon_grid(2, 3.9, "");
  Simulation simulation = simulate(device, input, {.bath = Bath{}, .first_temperature = 100});
  const Sample last = simulation.advance(7, every_step).back();
  CHECK_THAT(kinetic_energy(input.system, simulation.snapshot().velocities),
             WithinRel(last.kinetic_energy, 1e-12));
}

DEVICE_TEST_CASE("The first velocities have the temperature asked for", "[dynamics]") {
  const Input input = example_with("water-box", "bondterm only\n");
  Simulation simulation = simulate(device, input, {.first_temperature = temperature, .seed = 5});
  simulation.start();
  const double shape = 0.5 * degrees_of_freedom(input.system, {});
  CHECK_THAT(kinetic_energy(input.system, simulation.snapshot().velocities) / thermal_energy,
             WithinAbs(shape, 4 * std::sqrt(shape)));
}

}  // namespace
}  // namespace polmd
