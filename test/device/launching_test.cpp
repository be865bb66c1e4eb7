// The ways in which a GPU runs a program.
#include <fmt/format.h>

#include <memory>

#include "forces/specimen.hpp"
#include "support/devices.hpp"

namespace polmd::test {
namespace {

/// Its charges and its dispersion have a mesh each, of one size, in parallel branches.
Specimen ions_on_twin_meshes(int points) {
  return {.atoms = {{1, {0, 0, 0}}, {2, {3, 1, 2}}, {1, {7, 9, 4}}, {2, {12, 5, 14}}},
          .parameters =
              plain_atom_types(2) + "charge 1 1\ncharge 2 -1\ndispersion 1 5 3\ndispersion 2 9 4\n",
          .key = fmt::format("ewald\ndewald\ncutoff 7\npme-grid {0}\ndpme-grid {0}\n", points),
          .cell = cube(20)};
}

}  // namespace

GPU_TEST_CASE("Meshes of one size can be transformed side by side", "[device]") {
  const Specimen ions = ions_on_twin_meshes(GENERATE(32, 90, 150));
  const std::unique_ptr<Device> plain = open_gpu({.launching = Launching::plain});
  const Evaluation expected = evaluate(*plain, ions);
  const std::unique_ptr<Device> forking = open_gpu({.launching = Launching::graph});
  Trial trial(*forking, ions);
  for (int repeat = 0; repeat < 10; ++repeat) check_same(trial.evaluate(), expected, 0);
}

}  // namespace polmd::test
