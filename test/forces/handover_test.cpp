// A simulation that takes over the state of another has its forces too.
#include <cmath>
#include <numbers>
#include <string>

#include "dynamics/systems.hpp"
#include "physics/units.hpp"
#include "support/devices.hpp"

namespace polmd::test {

DEVICE_TEST_CASE("Rigid water arrives from another replica as it was sent", "[forces][dynamics]") {
  Simulation simulation = simulate(device, example_with("water-dimer", "freeze water\n"));
  simulation.start();
  const double energy = simulation.potential_energy();

  PhasePoint turned = simulation.phase();
  for (Vec3d& r : turned.positions) r = {-r.y, -r.x, -r.z};
  simulation.jump(turned);
  CHECK(largest_difference(simulation.phase().positions, turned.positions) < 1e-9);
  CHECK_THAT(simulation.potential_energy(), WithinAbs(energy, 1e-4));
}

DEVICE_TEST_CASE("A continued run has the alternating field of its last step",
                 "[forces][dynamics]") {
  const Input input = load_text("2\n1 X 0 0 3 1\n2 X 1e5 0 3 1\n",
                                "chargeterm only\natom 1 1 X \"X\" 3 7.0 0\ncharge 1 1.0\n"
                                "cutoff 9\nexternal-field 0 0 30\nexfld-freq 2000\n");
  Simulation first = simulate(device, input, {.time_step = 0.001});
  first.advance(26, no_step);
  std::string memory;
  first.export_memory(memory);
  Simulation continued = simulate(device, input, {.time_step = 0.001});
  continued.import_memory(memory);

  const double field = 30 / units::megavolts_per_cm * std::sin(2 * std::numbers::pi * 2 * 0.025);
  const double height = continued.snapshot().positions[0].z;
  CHECK_THAT(continued.potential_energy(), WithinRel(-2 * units::coulomb * field * height, 1e-9));
}

}  // namespace polmd::test
