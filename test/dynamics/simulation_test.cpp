#include <fmt/format.h>

#include <limits>

#include "dynamics/systems.hpp"
#include "support/devices.hpp"

namespace polmd {
namespace {

using namespace test;

bool same_bits(const Snapshot& one, const Snapshot& other) {
  return one.positions == other.positions && one.velocities == other.velocities;
}

Scheme heated_respa(std::uint64_t seed) {
  return {.inner_steps = 2,
          .beeman_mixing = 8,
          .bath = Bath{},
          .first_temperature = 298,
          .removal_interval = 0,
          .seed = seed};
}

DEVICE_TEST_CASE("The seed fixes every bit, however the steps are batched", "[dynamics]") {
  const Input input = example_with("water-dimer", "");
  const auto run = [&](std::uint64_t seed, int calls) {
    Scheme scheme = heated_respa(seed);
    scheme.removal_interval = 25;
    Simulation simulation = simulate(device, input, scheme, {}, Precision::mixed);
    for (int call = 0; call < calls; ++call) simulation.advance(120 / calls, no_step);
    return simulation.snapshot();
  };
  CHECK(same_bits(run(1, 1), run(1, 10)));
  CHECK_FALSE(same_bits(run(1, 1), run(2, 1)));
}

/// 125 waters, 11 Å apart, in the middle of a much larger cell.
Input thin_steam() {
  std::string xyz = "375\n90 90 90 90 90 90\n";
  for (int water = 0; water < 125; ++water) {
    const Vec3d r = 11.0 * convert<double>(Vec3i{water % 5 - 2, water / 5 % 5 - 2, water / 25 - 2});
    xyz += fmt::format(
        "{0} O {3} {4} {5} 1 {1} {2}\n{1} H {6} {4} {5} 2 {0}\n{2} H {7} {8} {5} 2 {0}\n",
        3 * water + 1, 3 * water + 2, 3 * water + 3, r.x, r.y, r.z, r.x + 0.96, r.x - 0.3,
        r.y + 0.91);
  }
  return load_text(xyz, "parameters amoeba-water-2003\ncutoff 7\npolar-predict aspc\n");
}

DEVICE_TEST_CASE("A list that grows in mid-run changes no bit", "[dynamics][slow]") {
  // The molecules fall towards the middle.
  const Input input = thin_steam();
  const std::vector<Vec3d>& thin = input.configuration.positions;
  std::vector<Vec3d> velocities;
  std::vector<Vec3d> dense;
  for (int atom = 0; atom < input.system.atom_count(); ++atom) {
    const Vec3d& oxygen = thin[atom - atom % 3];
    velocities.push_back(-4.0 * oxygen);
    dense.push_back(thin[atom] - 0.7 * oxygen);
  }
  Scheme scheme = heated_respa(6);
  scheme.bath->coupling_time = 100;
  const int steps = 150;

  // Runs with no repeats, on lists that have grown to hold some positions. Did they run full?
  const auto run_once = [&](const std::vector<Vec3d>& held) {
    ForceField force_field(device, input.system, input.configuration,
                           {.succession = Succession::time_steps});
    Integrator integrator(device, force_field, input.system, scheme, velocities);
    Backup fresh(device, integrator.memory());
    fresh.save();
    force_field.positions().upload(held);
    do {
      device.compile(integrator.start())->run();
    } while (force_field.recover());
    fresh.restore();
    force_field.memory_restored();

    device.compile(integrator.start())->run();
    const auto step = device.compile(integrator.step(Detail::gradient));
    for (int done = 0; done < steps; ++done) step->run();
    return std::pair(force_field.recover(), integrator.snapshot());
  };
  REQUIRE(run_once(thin).first);
  const auto [ran_full, expected] = run_once(dense);
  REQUIRE_FALSE(ran_full);

  Simulation simulation = simulate(device, input, scheme, velocities);
  simulation.advance(steps / 2, no_step);
  simulation.advance(steps / 2, no_step);
  CHECK(same_bits(simulation.snapshot(), expected));
}

DEVICE_TEST_CASE("A run that blows up names the step and an atom", "[dynamics]") {
  const Input input =
      load_text("3\n1 Ar 0 20 0 118\n2 Ar 0 0 0 118\n3 Ar 0 0 -20 118\n", key_for("argon", ""));
  const double speed = GENERATE(2000.0, std::numeric_limits<double>::quiet_NaN());
  Simulation simulation = simulate(device, input, {.removal_interval = 0}, {{}, {speed, 0, 0}, {}});
  CHECK_THROWS_WITH(simulation.advance(10, no_step),
                    ContainsSubstring("in step 1:") && ContainsSubstring("atom 2"));
  CHECK(simulation.snapshot().positions[1] == Vec3d{});
}

DEVICE_TEST_CASE("A fault freezes the state at its own step", "[dynamics]") {
  // At 0.9 Å a step the atoms come 0.9 Å apart in step 110, where the wall throws them back.
  const Input input = load_text("2\n1 Ar 0 0 0 118\n2 Ar 99.9 0 0 118\n", key_for("argon", ""));
  Simulation simulation =
      simulate(device, input, {.time_step = 0.1, .removal_interval = 0}, {{9, 0, 0}, {}});
  CHECK_THROWS_WITH(simulation.advance(200, no_step), ContainsSubstring("in step 108:"));
  CHECK_THAT(simulation.snapshot().positions[0].x, WithinAbs(97.2, 0.5));
}

}  // namespace
}  // namespace polmd
