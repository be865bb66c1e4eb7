// Start it in a folder with a system.xyz and a params.key.
#include <iostream>
#include <polmd/polmd.hpp>

int main() {
  polmd::Model model("system.xyz", "params.key");
  const polmd::Energetics start = model.evaluate();
  std::cout << "energy " << start.energy << "\nforce " << -start.gradient[0][0] << '\n';
  polmd::Trajectory trajectory(model, {.time_step = 1.0, .temperature = 298});
  std::cout << "kinetic " << trajectory.advance(100).kinetic_energy << '\n';
}
