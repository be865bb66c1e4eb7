#include <string>

#include "dynamics/distributions.hpp"
#include "dynamics/systems.hpp"
#include "support/devices.hpp"

namespace polmd::test {
namespace {

TEST_CASE("Only tethers end the conservation of overall motion", "[restraints]") {
  const auto [lines, degrees] = GENERATE(table<std::string, int>({
      {"group 1 -1 3\ngroup 2 -4 6\nrestrain-groups 1 2\nrestrain-distance 1 4\n", 12},
      {"restrain-position 1\n", 18},
      {"restrain-plane z 1 0\n", 18},
  }));
  const Input input = example_with("water-dimer", "temperature 300\n" + lines);
  const Scheme scheme = scheme_of(input);
  CHECK(degrees_of_freedom(input.system, scheme) == degrees);
  CHECK((scheme.removal_interval == 0) == (degrees == 18));
}

DEVICE_TEST_CASE("A restrained system conserves its energy", "[restraints]") {
  const Input input =
      example_with("water-dimer",
                   "ensemble nve\ntemperature 300\ntime-step 0.2\nintegrator respa\nrespa-inner 2\n"
                   "restrain-position 1 1 0 0 5\nrestrain-torsion 2 1 4 5 3 40\n"
                   "group 1 -1 3\nrestrain-groups 0 1 4 4\n");
  const std::vector<Sample> samples = simulate(device, input).advance(1000, every_step);
  CHECK(total_energy(samples).deviation() < 0.01);
}

DEVICE_TEST_CASE("Tethered atoms add no volume to an ideal gas", "[restraints][slow]") {
  const auto [method, steps] = GENERATE(table<std::string, int>({
      {"barostat montecarlo\nvolume-trial 1\nvolume-move 30000\n", 30000},
      {"barostat bussi\ncompress 0.1\ntau-pressure 10\n", 400000},
  }));
  // Two tethers, far from the origin, leave six particles: P₀V/kT₀ has the shape 6 + 1.
  const Input input = argon_grid(
      2, 5,
      "restrainterm only\na-axis 30\ntemperature 300\ntarget-pressure 10\nintegrator baoab\n"
      "time-step 40\nfriction 5\nrestrain-position 1 61 58 57 1\nrestrain-position 8 62 58 59 1\n" +
          method);
  std::vector<double> volumes;
  for (const Sample& sample : simulate(device, input).advance(steps, every_step)) {
    volumes.push_back(10 * sample.volume / (units::gas_constant * 300 * units::atmospheres));
  }
  check_mean(volumes, 7, 0.14);
}

DEVICE_TEST_CASE("Stiff tethers slow a barostat that they would make unstable", "[restraints]") {
  const Input input = argon_grid(4, 3.6,
                                 "a-axis 14.4\nrestrainterm only\nrestrain-position -1 64 1000\n"
                                 "temperature 100\nbarostat bussi\ntau-pressure 0.02\n");
  CHECK(plan_run(input, {}).stand_ins.size() == 1);
  const std::vector<Sample> samples = simulate(device, input).advance(300, every_step);
  CHECK_THAT(samples.back().volume, WithinRel(14.4 * 14.4 * 14.4, 0.1));
}

}  // namespace
}  // namespace polmd::test
