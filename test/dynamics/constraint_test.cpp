#include <fmt/format.h>

#include <cmath>
#include <numbers>
#include <string>

#include "dynamics/distributions.hpp"
#include "dynamics/systems.hpp"
#include "support/devices.hpp"

namespace polmd {
namespace {

using namespace test;

/// A zigzag of 70 atoms, whose bonds are more than a team's lanes can take in one round.
Input chain(const std::string& key_lines) {
  constexpr int count = 70;
  std::string xyz = std::to_string(count) + "\n";
  for (int atom = 1; atom <= count; ++atom) {
    xyz += std::to_string(atom) + " X " + std::to_string(1.2 * atom) +
           (atom % 2 == 0 ? " 0" : " 0.8") + " 0 1";
    if (atom > 1) xyz += " " + std::to_string(atom - 1);
    xyz += atom < count ? " " + std::to_string(atom + 1) + "\n" : "\n";
  }
  return load_text(xyz, "bondterm only\natom 1 1 X \"X\" 6 12.0 2\nbond 1 1 300 1.5\n" + key_lines);
}

void check_held(Device& device, const Input& input, std::size_t count) {
  const Scheme scheme = scheme_of(input);
  REQUIRE(scheme.constraints.size() == count);
  Simulation simulation = simulate(device, input, scheme);
  simulation.advance(50, no_step);
  const Snapshot snapshot = simulation.snapshot();
  for (const auto& [a, b, length] : scheme.constraints) {
    const Vec3d r = snapshot.positions[a] - snapshot.positions[b];
    const double rate = dot(r, snapshot.velocities[a] - snapshot.velocities[b]) / dot(r, r);
    CHECK_THAT(norm(r), WithinRel(length, 1e-9));
    CHECK_THAT(rate * scheme.inner_time_step(), WithinAbs(0, 1e-9));
  }
}

DEVICE_TEST_CASE("Constraints hold under every method", "[dynamics]") {
  const std::string key =
      std::string("temperature 300\ntime-step 2\nrattle-eps 5e-10\n") +
      GENERATE("", "integrator respa\n", "integrator baoabrespa\nfriction 20\n",
               "thermostat andersen\nheavy-hydrogen\n", "a-axis 99\nbarostat bussi\n",
               "a-axis 99\nbarostat montecarlo\nvolume-trial 3\n");
  CAPTURE(key);
  check_held(device, example_with("water-dimer", key + "freeze water\n"), 6);
  check_held(device, example_with("water-dimer", key + "rattle\nrattle-distance 1 4 3.0\n"), 5);
  check_held(device, chain(key + "freeze bonds\n"), 69);
}

/// Atoms of one type, with bonds of 1 Å between those that are about that far apart.
Input frozen_angles(const std::vector<Vec3d>& positions, double angle) {
  std::string xyz = fmt::format("{}\n", positions.size());
  for (int atom = 0; const Vec3d& r : positions) {
    xyz += fmt::format("{} X {} {} {} 1", ++atom, r.x, r.y, r.z);
    for (int other = 0; const Vec3d& partner : positions) {
      if (++other != atom && norm(partner - r) < 1.1) xyz += fmt::format(" {}", other);
    }
    xyz += "\n";
  }
  return load_text(
      xyz,
      fmt::format("bondterm only\natom 1 1 X \"X\" 6 12.0 4\nbond 1 1 300 1\nangle 1 1 1 50 {}\n"
                  "integrator baoab\nfreeze angles\nfreeze-eps 5e-10\ntemperature 300\n",
                  angle));
}

DEVICE_TEST_CASE("FREEZE ANGLES holds the bonds and only independent angles", "[dynamics]") {
  const double s = 0.58;
  std::vector<Vec3d> tetrahedron{{}, {s, s, s}, {s, -s, -s}, {-s, s, -s}, {-s, -s, s}};
  check_held(device, frozen_angles(tetrahedron, 109.47), 4 + 5);
  tetrahedron.pop_back();
  check_held(device, frozen_angles(tetrahedron, 107), 3 + 3);
  check_held(device, frozen_angles({{}, {1, 0, 0.03}, {-0.5, 0.87, 0}, {-0.5, -0.87, 0}}, 120),
             3 + 2);
  check_held(device, frozen_angles({{}, {1, 0, 0}, {2, 0, 0}}, 180), 2);
  std::vector<Vec3d> ring;
  ring.reserve(6);
  for (int corner = 0; corner < 6; ++corner) {
    const double turn = corner * std::numbers::pi / 3;
    ring.push_back({std::cos(turn), std::sin(turn), 0});
  }
  check_held(device, frozen_angles(ring, 120), 6 + 3);
}

DEVICE_TEST_CASE("SETTLE gives what iteration converges to", "[dynamics]") {
  const Input input =
      example_with("water-dimer", "freeze water\nfreeze-eps 1e-14\ntemperature 600\ntime-step 4\n");
  Scheme scheme = scheme_of(input);
  Simulation closed = simulate(device, input, scheme);
  // Hydrogens of different mass have no closed form.
  scheme.masses = input.system.masses;
  for (const int atom : {1, 4}) scheme.masses[atom] *= 1 + 1e-15;
  Simulation iterated = simulate(device, input, scheme);
  const Sample expected = iterated.advance(10, every_step).back();
  const Sample found = closed.advance(10, every_step).back();
  CHECK(largest_difference(closed.snapshot().velocities, iterated.snapshot().velocities) < 1e-8);
  const Symmetric<double> difference = found.virial + -1.0 * expected.virial;
  CHECK(dot(difference, difference) < 1e-14);
}

DEVICE_TEST_CASE("An atom with arms is held as if link by link", "[dynamics]") {
  // A fourth arm rules out the closed form, and its end is too light to matter.
  const auto last_sample = [&](const std::string& more) {
    const Input input = load_text(
        "5\n1 C 0 0 0 1 2 3 4\n2 H 1.1 0 0.1 2 1\n3 H -0.4 1 0 2 1\n4 H -0.4 -0.5 0.9 2 1\n"
        "5 X 0 0 -9 3\n",
        "angleterm only\natom 1 1 C \"C\" 6 12 3\natom 2 2 H \"H\" 1 1 1\n"
        "atom 3 3 X \"X\" 2 1e-12 0\nbond 1 2 300 1.1\nangle 2 1 2 40 109\nfreeze\n"
        "freeze-eps 1e-14\nensemble nve\nintegrator verlet\ntime-step 2\nremove-inertia 0\n" +
            more);
    const std::vector<Vec3d> velocities{{1, 0, 2}, {0, 20, 9}, {5, 0, -25}, {12, 3, 7}, {}};
    return simulate(device, input, scheme_of(input), velocities).advance(10, every_step).back();
  };
  const Sample found = last_sample("");
  const Sample expected = last_sample("freeze-distance 1 5\n");
  CHECK_THAT(found.kinetic_energy, WithinRel(expected.kinetic_energy, 1e-8));
  const Symmetric<double> difference = found.virial + -1.0 * expected.virial;
  CHECK(dot(difference, difference) < 1e-14);
}

DEVICE_TEST_CASE("With constraints, energy noise falls as the square of the time step",
                 "[dynamics]") {
  const std::string lines = GENERATE("freeze water\n", "freeze\nintegrator respa\nrespa-inner 2\n");
  const Input input = example_with(
      "water-dimer",
      "polar-eps 1e-9\nfreeze-eps 1e-12\nensemble nve\ntemperature 300\nintegrator verlet\n" +
          lines);
  const auto noise = [&](double time_step, int steps) {
    Scheme scheme = scheme_of(input);
    scheme.time_step = time_step;
    return total_energy(simulate(device, input, scheme).advance(steps, every_step)).deviation();
  };
  CHECK_THAT(noise(0.0005, 200) / noise(0.00025, 400), WithinRel(4, 0.05));
}

DEVICE_TEST_CASE("The constraints' virial cancels the pressure of rotation", "[dynamics]") {
  const std::string lines =
      GENERATE("", "integrator respa\nrespa-inner 3\n", "freeze-distance 1 2 1.0\n");
  const Input input = example_with("water-dimer",
                                   "vdwterm only\na-axis 30\nvdw-cutoff 0.5\nfreeze "
                                   "water\nfreeze-eps 1e-12\nensemble nve\ntemperature 300\n"
                                   "time-step 0.1\n" +
                                       lines);
  Simulation simulation = simulate(device, input);
  const Sample sample = simulation.advance(2, every_step).back();
  const std::vector<Vec3d> velocities = simulation.snapshot().velocities;
  // The two molecules have opposite momenta.
  Vec3d momentum{};
  double mass = 0;
  for (int atom = 0; atom < 3; ++atom) {
    momentum += input.system.masses[atom] * velocities[atom];
    mass += input.system.masses[atom];
  }
  CHECK_THAT(
      2 * sample.kinetic_energy - sample.virial.trace(),
      WithinAbs(2 * dot(momentum, momentum) / mass / units::kcal, 1e-4 * sample.kinetic_energy));
}

DEVICE_TEST_CASE("Rigid molecules have the kinetic energy of their degrees of freedom",
                 "[dynamics]") {
  const auto [lines, degrees] = GENERATE(table<std::string, int>({
      {"a-axis 30\ntau-temperature 0.002\n", 9},
      {"integrator baoab\nfriction 300\n", 12},
      {"thermostat andersen\ncollision 1\n", 12},
  }));
  const Input input =
      example_with("water-dimer", "bondterm only\nfreeze water\ntemperature 300\n" + lines);
  REQUIRE(degrees_of_freedom(input.system, scheme_of(input)) == degrees);
  std::vector<double> energies;
  for (const Sample& sample : simulate(device, input).advance(8000, every_step)) {
    energies.push_back(sample.kinetic_energy / (units::gas_constant * 300));
  }
  check_gamma(energies, degrees / 2.0);
}

DEVICE_TEST_CASE("Constraints that cannot be met stop the run", "[dynamics]") {
  const Input input = example_with("water-dimer", "freeze\nfreeze-distance 2 3 2.5\n");
  CHECK_THROWS_WITH(simulate(device, input).start(),
                    ContainsSubstring("constraints cannot be met"));
}

TEST_CASE("FREEZE takes the ideal geometry", "[dynamics]") {
  const std::string kind = GENERATE("water", "triatomic");
  const auto constraints =
      assign_constraints(example_with("water-dimer", "freeze\nfreeze " + kind));
  REQUIRE(constraints.size() == 6);
  CHECK(constraints[0].length == 0.9572);
  CHECK_THAT(constraints[2].length,
             WithinRel(2 * 0.9572 * std::sin(54.25 / units::degrees), 1e-12));
  CHECK(assign_constraints(example_with("water-dimer", "freeze diatomic")).empty());
}

}  // namespace
}  // namespace polmd
