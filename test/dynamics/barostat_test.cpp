#include <cmath>
#include <string>

#include "dynamics/distributions.hpp"
#include "dynamics/systems.hpp"
#include "forces/evaluator.hpp"
#include "support/devices.hpp"

namespace polmd {
namespace {

using namespace test;

constexpr double thermal_pressure = units::gas_constant * 300 * units::atmospheres;  // atm Å³

/// At 300 K and 10 atm, where each particle of an ideal gas takes about 4000 Å³.
const std::string ideal_gas = "bondterm only\na-axis 30\ntemperature 300\ntarget-pressure 10\n";

/// P₀V/kT₀ of an ideal gas of N particles is a gamma variate of shape N + 1.
std::vector<double> reduced_volumes(Simulation& simulation, int steps) {
  std::vector<double> volumes;
  for (const Sample& sample : simulation.advance(steps, every_step)) {
    volumes.push_back(10 * sample.volume / thermal_pressure);
  }
  return volumes;
}

DEVICE_TEST_CASE("An ideal gas has the volumes of the NPT ensemble", "[dynamics]") {
  const std::string method = GENERATE("barostat montecarlo\nvolume-trial 1\nvolume-move 50000\n",
                                      "barostat bussi\ncompress 0.1\ntau-pressure 0.04\n");
  const std::string freedom =
      GENERATE("pressure iso\n", "pressure semi\n", "pressure aniso\nbeta 100\n");
  CAPTURE(method, freedom);
  const Input input = argon_grid(
      3, 5, "a-axis 48\n" + ideal_gas + "integrator baoab\nfriction 500\n" + method + freedom);
  Simulation simulation = simulate(device, input);
  check_gamma(reduced_volumes(simulation, method.ends_with("50000\n") ? 10000 : 40000), 28);

  const Cell cell = simulation.cell();
  CHECK((cell.lengths.x == cell.lengths.y) == (freedom.find("aniso") == std::string::npos));
  CHECK((cell.lengths.x == cell.lengths.z) == (freedom == "pressure iso\n"));
  CHECK((cell.angles.y == 90) == (freedom.find("beta") == std::string::npos));
  CHECK(std::abs(cell.angles.y - 100) > 0.01);
  CHECK(cell.angles.x == 90);
  CHECK(cell.angles.z == 90);
}

DEVICE_TEST_CASE("The Nose-Hoover piston gives those volumes too", "[dynamics]") {
  // A gas whose centre of mass is at rest has one particle less.
  const auto [lines, shape] = GENERATE(table<std::string, double>({
      {"thermostat bussi\ntau-temperature 0.01\nbarostat nose-hoover\n", 8},
      {"integrator baoab\nfriction 100\nbarostat nose-hoover\n", 9},
  }));
  const Input input = argon_grid(2, 5, ideal_gas + "tau-pressure 0.02\ntime-step 0.5\n" + lines);
  Simulation simulation = simulate(device, input);
  check_gamma(reduced_volumes(simulation, 60000), shape);
}

DEVICE_TEST_CASE("Monte Carlo trials count molecules as particles", "[dynamics]") {
  const std::string rigid = GENERATE("", "freeze water\n");
  const Input input =
      example_with("water-dimer",
                   ideal_gas + "barostat montecarlo\nvolume-trial 1\nvolume-move 15000\n" + rigid);
  Simulation simulation = simulate(device, input);
  check_gamma(reduced_volumes(simulation, 15000), 3);
}

DEVICE_TEST_CASE("Trials that scale atoms stretch their bonds", "[dynamics]") {
  // Two molecules with soft bonds: the entropy of four atoms, less the work on two bonds, is that
  // of two particles.
  const Input input = load_text(
      "4\n1 X 0 0 0 1 2\n2 X 1 0 0 1 1\n3 X 0 5 0 1 4\n4 X 1 5 0 1 3\n",
      ideal_gas +
          "atom 1 1 X \"X\" 6 1.0 1\nbond 1 1 1 0.5\nintegrator baoab\nfriction 30\ntime-step 5\n"
          "barostat montecarlo\nvolume-scale atomic\nvolume-trial 1\nvolume-move 12000\n");
  Simulation simulation = simulate(device, input);
  check_gamma(reduced_volumes(simulation, 30000), 3);
}

DEVICE_TEST_CASE("Berendsen's barostat closes the gap in pressure at its rate", "[dynamics]") {
  const Input input = argon_grid(
      2, 5, ideal_gas + "ensemble nph\nbarostat berendsen\ncompress 0.1\ntau-pressure 0.1\n");
  Simulation simulation = simulate(device, input);
  const std::vector<Sample> samples = simulation.advance(2000, every_step);
  const auto pressure = [](const Sample& sample) { return observe(sample, 1, 1).pressure; };
  CHECK_THAT(std::log(samples[1].volume / samples[0].volume),
             WithinRel(0.1 * 0.001 / 0.1 * (pressure(samples[0]) - 10), 1e-9));
  CHECK_THAT(pressure(samples.back()), WithinRel(10, 1e-6));
}

DEVICE_TEST_CASE("Stiff bonds add nothing to the pressure that rescaling feels", "[dynamics]") {
  // With velocities at whole steps, the result would be −0.06. What is left is the change of Σ m
  // r·v over the run, at most 0.0035.
  const Input input = load_text(
      "2\n1 X 0 0 0 1 2\n2 X 1.1 0 0 1 1\n",
      "bondterm only\na-axis 30\natom 1 1 X \"X\" 6 1.0 1\nbond 1 1 300 1.0\nensemble nph\n"
      "barostat berendsen\ntarget-pressure 0\ntau-pressure 1000\nintegrator respa\nrespa-inner "
      "2\ntime-step 2\n");
  const std::vector<Sample> samples = simulate(device, input).advance(2000, every_step);
  const double whole = 3 * units::atmospheres * 2 / 3 / 27000;  // of 3 kcal/mol, the bond's energy
  const double felt = std::log(samples.back().volume / 27000) / (4.6e-5 * 4 / 1000);
  CHECK_THAT(felt / whole, WithinAbs(0, 0.0035));
}

DEVICE_TEST_CASE("Liquid argon takes the pressure asked for", "[dynamics][slow]") {
  const std::string method = GENERATE("barostat montecarlo\nvolume-trial 2\nvolume-move 60\n",
                                      "barostat bussi\ncompress 0.0001\ntau-pressure 0.3\n");
  const Input input = argon_grid(
      4, 3.6,
      "a-axis 14.4\nvdw-cutoff 7\ntemperature 100\ntarget-pressure 500\ntime-step 15\n" + method);
  std::vector<double> pressures;
  for (const Sample& sample : simulate(device, input).advance(8000, every_step)) {
    pressures.push_back(observe(sample, 1, 1).pressure);
  }
  check_mean(pressures, 500, 25);
}

DEVICE_TEST_CASE("A rejected trial leaves no trace", "[dynamics]") {
  const std::string key =
      "vdw-cutoff 7\ntemperature 300\nbarostat montecarlo\nvolume-trial 3\nvolume-move 2500\n";
  const auto run = [&](const std::string& ensemble) {
    const Input input = example_with("water-box", key + ensemble);
    Simulation simulation = simulate(device, input);
    simulation.advance(5, no_step);
    REQUIRE(simulation.cell().lengths == input.configuration.cell.lengths);
    return std::pair(simulation.snapshot().velocities, simulation.solver_effort());
  };
  const auto [expected, expected_effort] = run("ensemble nvt\n");
  const auto [found, effort] = run("ensemble npt\n");
  CHECK(effort.solves == expected_effort.solves);
  CHECK(effort.iterations == expected_effort.iterations);
  CHECK(largest_difference(found, expected) < 1e-9);
}

DEVICE_TEST_CASE("Lists and the mesh follow a cell that shrinks or grows", "[dynamics][slow]") {
  const auto [method, least_change] = GENERATE(table<std::string, double>({
      {"barostat bussi\npressure aniso\ntau-pressure 0.1\ntarget-pressure 20000\n", -0.1},
      {"barostat berendsen\ntau-pressure 0.1\ntarget-pressure -20000\n", 0.1},
      {"barostat montecarlo\npressure semi\nvolume-trial 1\nvolume-move 200\ntarget-pressure "
       "50000\n",
       -0.1},
  }));
  CAPTURE(method);
  const Input input = example_with("water-box", "vdw-correction\n" + method);
  Simulation simulation = simulate(device, input);
  const Sample last = simulation.advance(30, every_step).back();
  CHECK(std::log(last.volume / input.configuration.cell.lattice().volume) / least_change > 1);

  const Configuration now{simulation.snapshot().positions, simulation.cell()};
  CHECK_THAT(now.cell.lattice().volume, WithinRel(last.volume, 1e-12));
  const Evaluation expected = Evaluator(device, input.system, now, Precision::full)
                                  .evaluate(now.positions, now.cell.lattice());
  CHECK_THAT(last.potential_energy, WithinAbs(expected.energy, 1e-5));
}

DEVICE_TEST_CASE("An accepted trial leaves the forces of the new cell", "[dynamics]") {
  // From rest, a step moves each atom by aΔt²/2, and so gives it the velocity aΔt.
  const Input input = argon_grid(3, 3.6,
                                 "a-axis 11.5\nvdw-cutoff 5\nbarostat montecarlo\nvolume-move "
                                 "1\nensemble nph\ntime-step 0.001\n");
  const auto run = [&](double pressure) {
    Scheme scheme = scheme_of(input);
    scheme.barostat->pressure = pressure;
    scheme.barostat->moves.largest = 300;
    Simulation simulation = simulate(device, input, scheme);
    simulation.advance(1, no_step);
    return std::pair(simulation.snapshot(), simulation.cell());
  };
  // Whichever way the move goes, one of these pressures accepts it.
  auto [snapshot, cell] = run(1e7);
  if (cell.lengths.x == 11.5) std::tie(snapshot, cell) = run(-1e7);
  REQUIRE(cell.lengths.x != 11.5);
  for (int atom = 0; atom < 27; ++atom) {
    const Vec3d acceleration = snapshot.accelerations[atom].slow;
    CHECK(norm(snapshot.velocities[atom] / 1e-6 - acceleration) < 1e-6 * (1 + norm(acceleration)));
  }
}

DEVICE_TEST_CASE("Batches do not change a run at constant pressure", "[dynamics]") {
  const std::string method =
      GENERATE("barostat montecarlo\nvolume-trial 7\nthermostat nose-hoover\n",
               "barostat bussi\nintegrator baoabrespa\nfreeze\n");
  const Input input = example_with("water-dimer", "a-axis 19\n" + method);
  Simulation whole = simulate(device, input);
  Simulation broken = simulate(device, input);
  const auto sampled = [](std::int64_t step) { return step % 4 == 0; };
  whole.advance(60, sampled);
  for (int call = 0; call < 20; ++call) broken.advance(3, sampled);
  CHECK(whole.cell().lengths == broken.cell().lengths);
  CHECK(whole.cell().lengths.x != 19);
  CHECK(whole.snapshot().velocities == broken.snapshot().velocities);
}

DEVICE_TEST_CASE("A barostat that runs away stops the run", "[dynamics]") {
  const Input input = argon_grid(2, 5, ideal_gas + "target-pressure 1e9\n");
  CHECK_THROWS_WITH(simulate(device, input).advance(5, no_step),
                    ContainsSubstring("step 2") && ContainsSubstring("barostat"));
}

TEST_CASE("A cell follows its lattice", "[dynamics]") {
  const Cell cell = GENERATE(Cell{CellShape::parallelepiped, {10, 12, 14}, {80, 95, 110}},
                             Cell{CellShape::octahedron, {10, 10, 10}, {90, 90, 90}});
  const Cell found =
      cell.with(Lattice::from_vectors(cell.lattice().vectors * diagonal(1.1).rows()));
  CHECK(norm(found.lengths - 1.1 * cell.lengths) < 1e-12);
  CHECK(norm(found.angles - cell.angles) < 1e-12);
}

}  // namespace
}  // namespace polmd
