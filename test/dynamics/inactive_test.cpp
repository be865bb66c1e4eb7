#include <cmath>
#include <string>
#include <vector>

#include "dynamics/distributions.hpp"
#include "dynamics/job.hpp"
#include "forces/specimen.hpp"
#include "support/devices.hpp"

namespace polmd {
namespace {

using namespace test;

std::vector<int> inactive_numbers(const std::string& key_lines) {
  const Input input = argon_grid(2, 4, key_lines);
  std::vector<int> numbers;
  for (int atom = 0; atom < 8; ++atom) {
    if (input.system.inactive.has(atom)) numbers.push_back(atom + 1);
  }
  return numbers;
}

TEST_CASE("Spheres less INACTIVE are active, unless ACTIVE says which", "[dynamics][inactive]") {
  CHECK(inactive_numbers("inactive -2 4\ninactive 7") == std::vector{2, 3, 4, 7});
  CHECK(inactive_numbers("active-sphere 1 4.1") == std::vector{4, 6, 7, 8});
  CHECK(inactive_numbers("inactive 2\nsphere 1 4.1\nsphere 2 2 2 1") == std::vector{2, 4, 6, 7});
  CHECK(inactive_numbers("active -2 7\ninactive 2\nsphere 1 1") == std::vector{1, 8});
  CHECK(inactive_numbers("active -1 8").empty());
  CHECK_THROWS_WITH(inactive_numbers("inactive -1 8"), ContainsSubstring("no atom is left"));
  CHECK_THROWS_WITH(inactive_numbers("sphere 0 0 3"), ContainsSubstring("a radius"));
  CHECK_THROWS_WITH(inactive_numbers("sphere 1 -3"), ContainsSubstring("positive radius"));
  CHECK_THROWS_AS(inactive_numbers("active 9"), InputError);
}

DEVICE_TEST_CASE("Terms among inactive atoms alone are left out", "[dynamics][inactive]") {
  const std::string model = GENERATE("amoeba-water-2003", "hippo-water");
  const auto terms = [&](const std::string& xyz, const std::string& key_lines) {
    const Input input = load_text(xyz, "parameters " + model + "\npolar-eps 1e-9\n" + key_lines);
    return Evaluator(device, input.system, input.configuration, Precision::full)
        .evaluate(input.configuration.positions, {}, Detail::breakdown);
  };
  const std::string two =
      "1 O 0 0 0 1 2 3\n2 H 0.98 0 0 2 1\n3 H -0.3 0.9 0 2 1\n"
      "4 O 2.9 0.1 0.2 1 5 6\n5 H 3.3 0.8 0.7 2 4\n6 H 3.3 -0.7 0.5 2 4\n";
  const std::string three =
      two + "7 O -1 2.6 0.4 1 8 9\n8 H -1.9 2.7 0.1 2 7\n9 H -0.6 3.5 0.4 2 7\n";
  const Evaluation pair = terms("6\n" + two, "");
  const Evaluation whole = terms("9\n" + three, "");
  const Evaluation found = terms("9\n" + three, "inactive -1 6\n");
  for (const auto& [term, energy, count] : whole.terms) {
    const TermEnergy omitted = term == Term::polarization ? TermEnergy{term} : part(pair, term);
    CHECK_THAT(part(found, term).energy, WithinAbs(energy - omitted.energy, 1e-7));
    CHECK(part(found, term).interactions == count - omitted.interactions);
  }
  // Whichever atom is active, its own gradient is whole.
  for (const int atom : {0, 1}) {
    const Evaluation one = terms("9\n" + three, "active " + std::to_string(atom + 1));
    CHECK(norm(one.gradient[atom] - whole.gradient[atom]) < 1e-6);
  }
}

DEVICE_TEST_CASE("Inactive atoms stay, and the others have the bath's temperature",
                 "[dynamics][inactive]") {
  const auto [lines, degrees] = GENERATE(table<std::string, int>({
      {"tau-temperature 0.002\n", 12},
      {"integrator baoab\nfriction 100\nfreeze water\n", 7},
      {"thermostat andersen\nfreeze\n", 9},
  }));
  CAPTURE(lines);
  const Input input = example_with(
      "water-dimer", "valenceterm only\ninactive 1 2\ntemperature 300\ntime-step 0.5\n" + lines);
  REQUIRE(degrees_of_freedom(input.system, scheme_of(input)) == degrees);
  Simulation simulation = simulate(device, input, scheme_of(input), std::vector(6, Vec3d{1, 2, 3}));
  std::vector<double> doubled;
  for (const Sample& sample : simulation.advance(20000, every_step)) {
    doubled.push_back(2 * sample.kinetic_energy / (units::gas_constant * 300));
  }
  check_mean(doubled, degrees, 0.3);
  const Snapshot end = simulation.snapshot();
  for (const int atom : {0, 1}) {
    CHECK(end.positions[atom] == input.configuration.positions[atom]);
    CHECK(end.velocities[atom] == Vec3d{});
  }
  for (const auto& [a, b, length] : scheme_of(input).constraints) {
    CHECK_THAT(norm(end.positions[a] - end.positions[b]), WithinRel(length, 2e-6));
  }
}

DEVICE_TEST_CASE("Volume trials neither move nor count inactive atoms", "[dynamics][inactive]") {
  const Input input = argon_grid(2, 5,
                                 "bondterm only\na-axis 30\ninactive -1 4\ntemperature 300\n"
                                 "target-pressure 10\nvolume-trial 1\nvolume-move 20000\n");
  CHECK(plan_run(input, {}).stand_ins.size() == 1);
  Simulation simulation = simulate(device, input);
  std::vector<double> volumes;
  for (const Sample& sample : simulation.advance(10000, every_step)) {
    volumes.push_back(10 * sample.volume / (units::gas_constant * 300 * units::atmospheres));
  }
  check_gamma(volumes, 5);
  CHECK(simulation.snapshot().positions[3] == input.configuration.positions[3]);
}

TEST_CASE("Minimization moves and measures only the active atoms", "[dynamics][inactive]") {
  const Job job("water-dimer", "inactive -1 4\n");
  const Outcome outcome = run_engine(job, "minimize system.xyz params.key 0.01");
  REQUIRE(outcome.status == 0);
  const double rms = figures(outcome.output, "Final RMS Gradient :").at(0);
  CHECK(rms <= 0.01);
  CHECK_THAT(figures(outcome.output, "Final Gradient Norm :").at(0),
             WithinAbs(std::sqrt(2.0) * rms, 2e-4));
  const std::vector<Vec3d> before = job.frames("system.xyz").at(0).positions;
  const std::vector<Vec3d> after = job.frames("system.xyz_2").at(0).positions;
  for (int atom = 0; atom < 6; ++atom) CHECK((before[atom] == after[atom]) == (atom < 4));
}

}  // namespace
}  // namespace polmd
