#include <cmath>
#include <stdexcept>

#include "polmd/polmd.hpp"
#include "support/devices.hpp"
#include "support/files.hpp"

namespace polmd {
namespace {

Model example(const std::string& name, const std::string& device) {
  const std::filesystem::path folder = test::project_file("examples/" + name);
  return Model(folder / "system.xyz", folder / "params.key", {.device = device});
}

}  // namespace

DEVICE_TEST_CASE("The library's gradient is the slope of its energy", "[library]") {
  Model dimer = example("water-dimer", device_name);
  CHECK(dimer.warnings().empty());
  const Energetics first = dimer.evaluate();
  double sum = 0;
  for (const auto& term : first.terms) sum += term.second;
  CHECK_THAT(sum, WithinAbs(first.energy, 1e-10));
  CHECK(first.terms.at("Polarization") < 0);

  std::vector<Vector> positions = dimer.positions();
  positions.at(3)[0] += 1e-4;
  dimer.set_positions(positions);
  const Energetics second = dimer.evaluate();
  CHECK_THAT((second.energy - first.energy) / 1e-4,
             WithinAbs((first.gradient[3][0] + second.gradient[3][0]) / 2, 1e-4));
}

DEVICE_TEST_CASE("The library minimizes, then runs at constant energy", "[library]") {
  Model dimer = example("water-dimer", device_name);
  const double before = dimer.evaluate().energy;
  REQUIRE(dimer.minimize(0.1));
  CHECK(dimer.evaluate().energy < before);

  Trajectory trajectory(dimer, {.time_step = 0.1, .temperature = 100, .constant_energy = true});
  const TrajectoryPoint early = trajectory.advance(1);
  const TrajectoryPoint late = trajectory.advance(149);
  CHECK_THAT(late.time, WithinRel(0.015, 1e-12));
  CHECK(late.positions != early.positions);
  CHECK(late.cell == std::vector<Vector>(3));
  CHECK_THAT(late.potential_energy + late.kinetic_energy,
             WithinAbs(early.potential_energy + early.kinetic_energy, 0.01));
  dimer.set_positions(late.positions);
  CHECK_THAT(dimer.evaluate().energy, WithinAbs(late.potential_energy, 1e-5));
}

TEST_CASE("The library refuses bad arguments", "[library]") {
  CHECK_THROWS_WITH(Model("lost.xyz"), ContainsSubstring("lost.xyz"));
  CHECK_THROWS_AS(example("water-dimer", "abacus"), std::invalid_argument);
  Model dimer = example("water-dimer", "cpu");
  CHECK_THROWS_AS(dimer.set_positions({}), std::invalid_argument);
  CHECK_THROWS_AS(dimer.set_positions(std::vector<Vector>(6, {0, NAN, 0})), std::invalid_argument);
  CHECK_THROWS_AS(dimer.minimize(0), std::invalid_argument);
  CHECK_THROWS_AS(Trajectory(dimer, {.time_step = -1}), std::invalid_argument);
  CHECK_THROWS_AS(Trajectory(dimer).advance(0), std::invalid_argument);
}

}  // namespace polmd
