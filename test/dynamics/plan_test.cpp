#include "dynamics/systems.hpp"
#include "support/catch.hpp"
#include "tasks/dynamic_plan.hpp"

namespace polmd {
namespace {

RunPlan plan_with(const std::string& key_lines, const RunRequest& request = {}) {
  return plan_run(test::example_with("water-dimer", key_lines), request);
}

TEST_CASE("With no settings, a run is Tinker's default", "[dynamics]") {
  const RunPlan plan = plan_with("");
  CHECK(plan.steps == 1000);
  CHECK(plan.steps_per_frame == 100);
  CHECK(plan.steps_per_average == 100);
  CHECK(plan.scheme.time_step == 0.001);
  CHECK(plan.scheme.inner_steps == 1);
  CHECK(plan.scheme.beeman_mixing == 8);
  CHECK(plan.scheme.removal_interval == 100);
  CHECK(plan.scheme.first_temperature == 0);
  CHECK_FALSE(plan.scheme.bath);
}

TEST_CASE("A request goes before the keywords", "[dynamics]") {
  const std::string key = "steps 50\ntime-step 0.5\nsave-interval 0.01\ntemperature 200\n";
  const RunPlan by_key = plan_with(key);
  CHECK(by_key.steps == 50);
  CHECK(by_key.steps_per_frame == 20);
  CHECK(by_key.scheme.bath.value().temperature == 200);

  const RunPlan by_request = plan_with(key + "ensemble nvt\n", {.steps = 7,
                                                                .time_step = 2,
                                                                .save_interval = 0.1,
                                                                .ensemble = Ensemble::nve,
                                                                .temperature = 5});
  CHECK(by_request.steps == 7);
  CHECK(by_request.steps_per_frame == 50);
  CHECK_FALSE(by_request.scheme.bath);
  CHECK(by_request.scheme.first_temperature == 5);
}

TEST_CASE("RESPA-INNER is a count or a time", "[dynamics]") {
  const auto [line, time_step, count] = GENERATE(table<std::string, double, int>({
      {"", 2, 4},
      {"", 0.2, 1},
      {"respa-inner 8", 2, 8},
      {"respa-inner 1", 2, 1},
      {"respa-inner 1.0", 2, 2},
      {"respa-inner 0.25", 2, 8},
      {"respa-inner 0.3", 2, 7},
      {"respa-inner 0.7", 2.1, 3},
      {"respa-inner 3\ndshort 0.00025", 2, 8},
  }));
  CAPTURE(line, time_step);
  CHECK(plan_with("integrator respa\n" + line, {.time_step = time_step}).scheme.inner_steps ==
        count);
}

TEST_CASE("Only BEEMAN and BRESPA have Beeman's velocities", "[dynamics]") {
  const std::string name = GENERATE("verlet", "beeman", "respa", "vrespa", "brespa");
  const Scheme scheme = plan_with("beeman-mixing 6\nintegrator " + name).scheme;
  CHECK(scheme.beeman_mixing.value_or(0) == (name.starts_with('b') ? 6 : 0));
  CHECK(scheme.inner_steps == (name.ends_with("respa") ? 2 : 1));
}

TEST_CASE("Methods that the engine lacks are refused where they would act", "[dynamics]") {
  CHECK_THROWS_WITH(plan_with("integrator baoab\n"), ContainsSubstring("baoab"));
  CHECK_THROWS_WITH(plan_with("thermostat andersen\n", {.ensemble = Ensemble::nvt}),
                    ContainsSubstring("andersen"));
  CHECK_FALSE(plan_with("thermostat andersen\n", {.ensemble = Ensemble::nve}).scheme.bath);
  CHECK_THROWS_WITH(plan_with("", {.ensemble = Ensemble::npt}), ContainsSubstring("periodic box"));
  CHECK_THROWS_WITH(plan_with("a-axis 30\n", {.ensemble = Ensemble::npt}),
                    ContainsSubstring("NPT") && ContainsSubstring("barostat"));
}

TEST_CASE("A block is averaged over evenly spaced steps that end on its last", "[dynamics]") {
  const auto [length, count] =
      GENERATE(table<int, int>({{1, 1}, {19, 19}, {25, 13}, {100, 10}, {5000, 50}}));
  int counted = 0;
  for (int step = length + 1; step <= 2 * length; ++step) {
    if (counts_for_average(step, length)) ++counted;
  }
  CHECK(counted == count);
  CHECK(counts_for_average(2 * length, length));
}

TEST_CASE("Temperature, pressure and density of an ideal gas", "[dynamics]") {
  // 1000 atoms of 40 g/mol at 273.15 K and 22.414 l/mol
  const Observables<double> state = observe({.kinetic_energy = 1500 * units::gas_constant * 273.15,
                                             .volume = 1000 * 22.414e27 / units::avogadro},
                                            3000, 40000);
  CHECK_THAT(state.temperature, WithinRel(273.15, 1e-12));
  CHECK_THAT(state.pressure, WithinRel(1, 1e-4));
  CHECK_THAT(state.density, WithinRel(40 / 22414.0, 1e-12));
}

}  // namespace
}  // namespace polmd
