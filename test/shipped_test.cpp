// The examples and parameter files that come with the engine, used as their page says.
#include <fmt/format.h>

#include <array>
#include <string>

#include "support/catch.hpp"
#include "support/engine.hpp"

namespace polmd {
namespace {

double figure_after(const std::string& label, const test::Outcome& outcome) {
  INFO(outcome.errors);
  REQUIRE(outcome.status == 0);
  REQUIRE_THAT(outcome.output, ContainsSubstring(label));
  return std::stod(outcome.output.substr(outcome.output.rfind(label) + label.size()));
}

double potential_energy(const test::TemporaryFolder& folder, const std::string& key) {
  folder.write("params.key", key + "\npolar-eps 1e-8\ndigits 8\n");
  return figure_after("Total Potential Energy :",
                      run_engine(folder, "analyze system.xyz -k params.key E"));
}

}  // namespace

TEST_CASE("Every example runs as it is and stays bound", "[shipped][slow]") {
  const std::string name =
      GENERATE("water-dimer", "water-cluster", "water-box", "salt-water", "hippo-water",
               "amoeba-plus-water", "tip3p-water", "argon", "snap-metal");
  CAPTURE(name);
  const test::TemporaryFolder folder;
  folder.copy_in("examples/" + name);
  const auto outcome = run_engine(folder, "dynamic system.xyz params.key");
  CHECK(figure_after("Current Potential", outcome) < 0);
  CHECK(outcome.errors.empty());
  CHECK(folder.has("system.arc"));
}

TEST_CASE("The water dimer has its published binding energy", "[shipped]") {
  const test::TemporaryFolder folder;
  folder.copy_in("examples/water-dimer");
  const auto outcome = run_engine(folder, "minimize system.xyz -k params.key 0.001");
  CHECK_THAT(figure_after("Final Function Value :", outcome), WithinAbs(-4.96, 0.005));
}

// The expected energies are those of Tinker 26.2 with its own parameter files.
TEST_CASE("The shipped water models give the energies of the originals", "[shipped]") {
  const test::TemporaryFolder folder;
  folder.copy_in("examples/water-dimer");
  CHECK_THAT(potential_energy(folder, "parameters amoeba-water-2003"), WithinAbs(-4.546277, 1e-5));
  CHECK_THAT(potential_energy(folder, "parameters amoeba-water-2014"), WithinAbs(-4.271776, 1e-5));
  CHECK_THAT(potential_energy(folder, "parameters hippo-water"), WithinAbs(-4.878309, 1e-5));
  CHECK_THAT(potential_energy(folder, "parameters amoeba-plus-water"), WithinAbs(-4.637181, 1e-5));
  CHECK_THAT(potential_energy(folder, "parameters tip3p-water"), WithinAbs(-5.816030, 1e-5));
}

TEST_CASE("The shipped ions and argon give the energy of the originals", "[shipped]") {
  const std::array types{103, 111, 119, 137, 155, 112, 120, 130, 109, 117, 135, 153, 118};
  std::string grid = fmt::format("{}\n", types.size());
  for (std::size_t i = 0; i < types.size(); ++i) {
    grid += fmt::format("{} X {} {} {} {}\n", i + 1, 4 * (i % 3), 4 * (i / 3 % 3), 4 * (i / 9),
                        types[i]);
  }
  const test::TemporaryFolder folder;
  folder.write("system.xyz", grid);
  CHECK_THAT(potential_energy(folder, "parameters amoeba-ions\nparameters amoeba-argon"),
             WithinAbs(1011.999942, 1e-5));
}

}  // namespace polmd
