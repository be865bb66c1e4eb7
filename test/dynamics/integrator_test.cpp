#include <cmath>
#include <numbers>
#include <optional>
#include <string>
#include <utility>

#include "dynamics/systems.hpp"
#include "forces/evaluator.hpp"
#include "support/devices.hpp"

namespace polmd {
namespace {

using namespace test;

DEVICE_TEST_CASE("A harmonic bond follows the closed form of each integrator", "[dynamics]") {
  const int inner_steps = GENERATE(1, 3);
  const auto mixing = GENERATE(std::optional<double>(), std::optional<double>(8));
  const Input input = load_text("2\n1 X 0 0 0 1 2\n2 X 1.1 0 0 1 1\n",
                                "bondterm only\natom 1 1 X \"X\" 6 12.0 1\nbond 1 1 300 1.0\n");
  const int steps = 40;
  const double delta = 0.001;
  Simulation simulation = simulate(
      device, input,
      {.time_step = inner_steps * delta, .inner_steps = inner_steps, .beeman_mixing = mixing});
  simulation.advance(steps, no_step);

  // Verlet's recurrence has the solution x = A cos nθ, with cos θ = 1 − (ωδ)²/2.
  const double omega_squared = units::kcal * 2 * 300 / 6;
  const auto stretch = [&](int n) {
    return 0.1 * std::cos(n * std::acos(1 - 0.5 * omega_squared * delta * delta));
  };
  const int n = steps * inner_steps;
  double speed = (stretch(n + 1) - stretch(n - 1)) / (2 * delta);
  if (mixing) speed += delta / *mixing * omega_squared * (stretch(n) - stretch(n - 1));

  const Snapshot snapshot = simulation.snapshot();
  CHECK_THAT(snapshot.positions[1].x - snapshot.positions[0].x, WithinAbs(1 + stretch(n), 1e-11));
  CHECK_THAT(snapshot.velocities[1].x - snapshot.velocities[0].x, WithinAbs(speed, 1e-8));
}

DEVICE_TEST_CASE("Ions follow an alternating field", "[dynamics]") {
  const Input input = load_text("2\n1 X 0 0 0 1\n2 X 1e5 0 0 1\n",
                                "chargeterm only\natom 1 1 X \"X\" 3 7.0 0\ncharge 1 1.0\n"
                                "external-field 0 0 30\nexfld-freq 2000\n");
  Simulation simulation = simulate(device, input, {.time_step = 0.001});
  simulation.advance(250, no_step);
  // Half a period, over which sin ωt adds up to 2/ω. The field of each step is that of its start.
  const double acceleration = units::kcal * units::coulomb * 30 / units::megavolts_per_cm / 7;
  CHECK_THAT(simulation.snapshot().velocities[0].z,
             WithinRel(acceleration * 2 / (4 * std::numbers::pi), 1e-4));
}

DEVICE_TEST_CASE("Energy noise falls as the square of the time step", "[dynamics]") {
  const int inner_steps = GENERATE(1, 2);
  const auto mixing = GENERATE(std::optional<double>(), std::optional<double>(8));
  const Input input = example_with("water-dimer", "polar-eps 1e-9\n");
  const auto noise = [&](double time_step, int steps) {
    return total_energy(simulate(device, input,
                                 {.time_step = time_step,
                                  .inner_steps = inner_steps,
                                  .beeman_mixing = mixing,
                                  .first_temperature = 300})
                            .advance(steps, every_step))
        .deviation();
  };
  CHECK_THAT(noise(0.0002, 300) / noise(0.0001, 600), WithinRel(4, 0.05));
}

DEVICE_TEST_CASE("With three levels too, energy noise falls as the square of the step",
                 "[dynamics]") {
  const std::string model = GENERATE("amoeba-water-2003", "hippo-water");
  const Input input =
      load_text(coordinates_of("water-dimer"), "polar-eps 1e-9\nparameters " + model);
  const MiddleLevel middle{2, {.van_der_waals = 3.5, .repulsion = 3.5, .healing = 2}};
  const auto noise = [&](double time_step, int steps) {
    const Scheme scheme{
        .time_step = time_step, .inner_steps = 4, .middle = middle, .first_temperature = 300};
    return total_energy(simulate(device, input, scheme).advance(steps, every_step)).deviation();
  };
  CHECK_THAT(noise(0.0004, 150) / noise(0.0002, 300), WithinRel(4, 0.05));
}

DEVICE_TEST_CASE("A middle level with all of the force, or none, is RESPA at one of its steps",
                 "[dynamics]") {
  const Input input = example_with("water-dimer", "multipoleterm none\npolarizeterm none\n");
  const auto [range, parts] = GENERATE(std::pair(100.0, 3), std::pair(0.6, 1));
  Simulation three = simulate(device, input,
                              {.time_step = 0.003,
                               .inner_steps = 6,
                               .middle = MiddleLevel{3, {.van_der_waals = range}},
                               .first_temperature = 300});
  Simulation two =
      simulate(device, input,
               {.time_step = 0.003 / parts, .inner_steps = 6 / parts, .first_temperature = 300});
  three.advance(9, no_step);
  two.advance(std::int64_t{9} * parts, no_step);
  Statistic virial;
  for (const Sample& sample : two.advance(parts, every_step)) virial.add(sample.virial.trace());
  CHECK_THAT(three.advance(1, every_step).back().virial.trace(), WithinAbs(virial.mean(), 1e-8));
  CHECK(largest_difference(three.snapshot().positions, two.snapshot().positions) < 1e-11);
  CHECK(largest_difference(three.snapshot().velocities, two.snapshot().velocities) < 1e-8);
}

DEVICE_TEST_CASE("Liquid water keeps its energy under RESPA", "[dynamics][slow]") {
  const Input input = example_with("water-box", "");
  const std::vector<Sample> samples =
      simulate(device, input, {.time_step = 0.001, .inner_steps = 4, .first_temperature = 300}, {},
               Precision::mixed)
          .advance(200, every_step);
  Statistic kinetic;
  for (const Sample& sample : samples) kinetic.add(sample.kinetic_energy);
  CHECK(total_energy(samples).deviation() < 0.05 * kinetic.deviation());
}

DEVICE_TEST_CASE("A predictor saves iterations and leaves the trajectory", "[dynamics]") {
  const auto run = [&](const std::string& predictor) {
    const Input input = example_with("water-dimer", "polar-predict " + predictor);
    Simulation simulation =
        simulate(device, input, {.time_step = 0.0002, .first_temperature = 300});
    simulation.advance(50, no_step);
    return std::pair(simulation.snapshot().positions, simulation.solver_effort().iterations);
  };
  const auto [expected, most] = run("none");
  const auto [positions, iterations] = run(GENERATE("aspc", "gear"));
  CHECK(4 * iterations < 3 * most);
  CHECK(largest_difference(positions, expected) < 1e-6);
}

DEVICE_TEST_CASE("A sample holds the energy and the virial of its step", "[dynamics]") {
  const Input input = example_with("water-dimer", "polar-eps 1e-9\n");
  Simulation simulation = simulate(device, input, {.first_temperature = 300});
  const std::vector<Sample> samples =
      simulation.advance(230, [](std::int64_t step) { return step % 115 == 0; });
  REQUIRE(samples.size() == 2);
  CHECK(samples[0].step == 115);
  CHECK(samples[1].step == 230);
  const Evaluation expected = Evaluator(device, input.system, input.configuration, Precision::full)
                                  .evaluate(simulation.snapshot().positions, {});
  CHECK_THAT(samples[1].potential_energy, WithinAbs(expected.energy, 1e-6));
  CHECK_THAT(samples[1].virial.trace(), WithinAbs(expected.virial.trace(), 1e-5));
}

DEVICE_TEST_CASE("Under RESPA the bonded virial is the mean of the inner steps", "[dynamics]") {
  const Input input = example_with("water-dimer", "bondterm only\n");
  const std::vector<Sample> inner =
      simulate(device, input, {.time_step = 0.0005, .first_temperature = 300})
          .advance(8, every_step);
  const std::vector<Sample> outer =
      simulate(device, input, {.time_step = 0.002, .inner_steps = 4, .first_temperature = 300})
          .advance(2, every_step);
  Statistic virial;
  for (int step = 4; step < 8; ++step) virial.add(inner[step].virial.trace());
  CHECK_THAT(outer[1].virial.trace(), WithinAbs(virial.mean(), 1e-8));
}

DEVICE_TEST_CASE("Overall motion is removed, rotation only without a cell", "[dynamics]") {
  const bool periodic = GENERATE(false, true);
  const Input input = argon_grid(2, 5, periodic ? "a-axis 30\n" : "");
  const Vec3d spin{0.1, -0.2, 0.3};
  std::vector<Vec3d> velocities;
  velocities.reserve(8);
  for (const Vec3d& r : input.configuration.positions) {
    velocities.push_back(Vec3d{1, 2, 3} + cross(spin, r) + 0.1 * r);
  }
  Simulation simulation = simulate(device, input, {.time_step = 1e-12}, velocities);
  simulation.advance(1, no_step);
  const Snapshot snapshot = simulation.snapshot();
  for (int atom = 0; atom < 8; ++atom) {
    const Vec3d& r = snapshot.positions[atom];
    const Vec3d expected = 0.1 * r + (periodic ? cross(spin, r) : Vec3d{});
    CHECK_THAT(norm(snapshot.velocities[atom] - expected), WithinAbs(0, 1e-7));
  }
}

DEVICE_TEST_CASE("Two atoms keep only the motion along their axis", "[dynamics]") {
  const Input input = load_text("2\n1 Ar 50 60 70 118\n2 Ar 52 63 71 118\n", key_for("argon", ""));
  Simulation simulation = simulate(device, input, {.first_temperature = 300});
  simulation.start();
  const std::vector<Vec3d> velocities = simulation.snapshot().velocities;
  CHECK(degrees_of_freedom(input.system, {}) == 1);
  CHECK(norm(velocities[0]) > 0.01);
  CHECK_THAT(norm(velocities[0] + velocities[1]), WithinAbs(0, 1e-12));
  CHECK_THAT(norm(cross(velocities[0], Vec3d{2, 3, 1} / std::sqrt(14.0))), WithinAbs(0, 1e-7));
}

}  // namespace
}  // namespace polmd
