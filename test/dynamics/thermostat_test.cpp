#include <cmath>

#include "dynamics/distributions.hpp"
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

DEVICE_TEST_CASE("The other canonical thermostats give that kinetic energy too", "[dynamics]") {
  const auto [lines, degrees] = GENERATE(table<std::string, int>({
      {"integrator baoab\nfriction 100\n", 24},
      {"integrator baoabrespa\nrespa-inner 2\nfriction 100\n", 24},
      {"thermostat andersen\ncollision 0.2\n", 24},
      {"thermostat nose-hoover\ntau-temperature 0.02\n", 21},
  }));
  CAPTURE(lines);
  const Input input =
      argon_grid(2, 3.9, "a-axis 8\nvdw-cutoff 3.9\ntemperature 250\ntime-step 5\n" + lines);
  REQUIRE(degrees_of_freedom(input.system, scheme_of(input)) == degrees);
  std::vector<double> energies;
  for (const Sample& sample : simulate(device, input).advance(6000, every_step)) {
    energies.push_back(sample.kinetic_energy / thermal_energy);
  }
  check_gamma(energies, degrees / 2.0);
}

DEVICE_TEST_CASE("BAOAB samples a stiff bond exactly, even with a long step", "[dynamics]") {
  // ωΔt is 1, at which the velocities at whole steps are a quarter too cold.
  const Input input = load_text("2\n1 X 0 0 0 1 2\n2 X 10 0 0 1 1\n",
                                "bondterm only\natom 1 1 X \"X\" 6 1.0 1\nbond 1 1 600 10\n"
                                "integrator baoab\nfriction 500\ntemperature 250\n");
  std::vector<double> potential;
  std::vector<double> kinetic;
  for (const Sample& sample : simulate(device, input).advance(30000, every_step)) {
    potential.push_back(sample.potential_energy / thermal_energy);
    kinetic.push_back(sample.kinetic_energy / thermal_energy);
  }
  check_gamma(potential, 0.5);
  check_gamma(kinetic, 3);
}

DEVICE_TEST_CASE("Friction slows an atom at its rate", "[dynamics]") {
  const std::string integrator = GENERATE("baoab", "baoabrespa");
  const Input input = argon_grid(1, 0, "temperature 1e-20\nfriction 30\nintegrator " + integrator);
  Simulation simulation = simulate(device, input, scheme_of(input), {{1, 0, 0}});
  simulation.advance(50, no_step);
  CHECK_THAT(simulation.snapshot().velocities[0].x, WithinRel(std::exp(-1.5), 1e-8));
}

DEVICE_TEST_CASE("Berendsen's thermostat follows a ramp, and stays at its end", "[dynamics]") {
  const Input input = argon_grid(2, 5,
                                 "bondterm only\nthermostat berendsen\ntau-temperature 0.004\n"
                                 "temperature 100\nfinal-temperature 500\nramp-time 0.2\n");
  const std::vector<Sample> samples = simulate(device, input).advance(300, every_step);
  // Closing a quarter of the gap each step, it lags the bath by three steps.
  CHECK_THAT(observe(samples[99], 18, 1).temperature, WithinRel(300 - 3 * 2, 1e-9));
  CHECK_THAT(observe(samples.back(), 18, 1).temperature, WithinRel(500, 1e-9));
}

TEST_CASE("The kinetic energy relaxes with the coupling time", "[dynamics]") {
  const Thermostat thermostat{Heating::bussi, -std::log(0.75), {.first = 2}, 10, 4};
  NoseHooverChain unused;
  Statistic after;
  for (int step = 0; step < 10000; ++step) {
    after.add(50 * std::pow(thermostat.scale(50, step, thermostat.noise(step), unused), 2));
  }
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
