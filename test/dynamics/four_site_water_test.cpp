#include <string>

#include "dynamics/systems.hpp"
#include "forces/specimen.hpp"
#include "support/devices.hpp"

namespace polmd {
namespace {

using namespace test;

/// Both sites start in the wrong place.
Specimen four_site_dimer(const std::string& key_lines) {
  return {.atoms = {{1, {}, {1, 2, 3}},
                    {2, {0.957, 0, 0}, {0}},
                    {2, {-0.24, 0.927, 0}, {0}},
                    {3, {0.1, 0, 0.1}, {0}},
                    {3, {2.8, 0.1, 0}, {5}},
                    {1, {2.75, 0, 0}, {4, 6, 7}},
                    {2, {3.15, -0.43, 0.757}, {5}},
                    {2, {3.15, -0.43, -0.757}, {5}}},
          .parameters = "",
          .key = "parameters tip4p-water\n" + key_lines};
}

Input four_site_input(const std::string& key_lines) {
  const Specimen dimer = four_site_dimer(key_lines);
  return load_text(dimer.xyz(), dimer.key, "", Use::dynamics);
}

DEVICE_TEST_CASE("A massless site hands its gradient on to its water", "[forces][sites]") {
  const Specimen dimer = four_site_dimer("freeze water\newald\n").in(triclinic(12));
  check_derivatives(device, dimer);
  CHECK(evaluate(device, dimer).gradient[3] == Vec3d{});
}

DEVICE_TEST_CASE("Four-site water keeps its shape and its energy", "[dynamics][sites]") {
  const std::string key = GENERATE("integrator verlet\n", "integrator respa\nfreeze bonds\n",
                                   "integrator verlet\nheavy-hydrogen\n");
  CAPTURE(key);
  const Input input =
      four_site_input("freeze water\nensemble nve\ntemperature 100\ntime-step 0.5\n" + key);
  CHECK(degrees_of_freedom(input.system, scheme_of(input)) == 6);
  Simulation simulation = simulate(device, input);
  CHECK(total_energy(simulation.advance(400, every_step)).deviation() < 1e-3);
  const std::vector<Vec3d> positions = simulation.snapshot().positions;
  CHECK_THAT(norm(positions[3] - positions[0]), WithinRel(0.15, 1e-9));
  CHECK_THAT(norm(positions[4] - positions[6]), WithinRel(norm(positions[4] - positions[7]), 1e-9));
}

TEST_CASE("Dynamics refuses a massless site that nothing places", "[dynamics][sites]") {
  CHECK_THROWS_WITH(scheme_of(four_site_input("freeze\n")), ContainsSubstring("freeze water"));
  CHECK_THROWS_WITH(scheme_of(four_site_input("freeze water\nfreeze-distance 4 6\n")),
                    ContainsSubstring("cannot be constrained"));
}

}  // namespace
}  // namespace polmd
