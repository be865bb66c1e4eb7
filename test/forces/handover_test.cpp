// A simulation that takes over the state of another has its forces too.
#include "dynamics/systems.hpp"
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

}  // namespace polmd::test
