#include <stdexcept>
#include <string>

#include "forces/specimen.hpp"
#include "support/devices.hpp"

namespace polmd::test {

TEST_CASE("A system that cannot fit is refused with the memory that it needs", "[forces]") {
  Specimen row{.atoms = {},
               .parameters = plain_atom_types(1) + "vdwtype buffered-14-7\nvdw 1 1.9 0.1\n"};
  for (int atom = 0; atom < 1000; ++atom) row.atoms.push_back({1, {4.0 * atom, 0, 0}});
  const auto evaluate_within = [&](double gigabytes) {
    const auto device = open_cpu({.memory_limit = static_cast<std::size_t>(gigabytes * 1e9)});
    return Trial(*device, row).evaluate().energy;
  };

  std::string message;
  try {
    evaluate_within(1e-4);
  } catch (const std::runtime_error& refusal) {
    message = refusal.what();
  }
  const std::string opening = "this system needs ";
  REQUIRE(message.starts_with(opening));
  const double needed = std::stod(message.substr(opening.size()));
  CHECK(evaluate_within(1.01 * needed) < 0);
  CHECK_THROWS(evaluate_within(0.99 * needed));
}

}  // namespace polmd::test
