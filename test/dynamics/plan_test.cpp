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

TEST_CASE("DINTER and DSHORT divide a step of three levels", "[dynamics]") {
  const auto [lines, time_step, middle, inner] = GENERATE(table<std::string, double, int, int>({
      {"", 10, 5, 40},
      {"", 5, 3, 24},
      {"dinter 0.0034\ndshort 0.0007", 10, 3, 15},
      {"dinter 0.003\nrespa-inner 4", 9, 3, 12},
  }));
  CAPTURE(lines, time_step);
  const RunPlan plan = plan_with("integrator baoabrespa1\n" + lines, {.time_step = time_step});
  CHECK(plan.scheme.middle_steps() == middle);
  CHECK(plan.scheme.inner_steps == inner);
  CHECK(plan.scheme.heats_by(Heating::langevin));
  CHECK(plan.stand_ins.empty());
}

TEST_CASE("Only BEEMAN and BRESPA have Beeman's velocities", "[dynamics]") {
  const std::string name = GENERATE("verlet", "beeman", "respa", "vrespa", "brespa");
  const Scheme scheme = plan_with("beeman-mixing 6\nintegrator " + name).scheme;
  CHECK(scheme.beeman_mixing.value_or(0) == (name.starts_with('b') ? 6 : 0));
  CHECK(scheme.inner_steps == (name.ends_with("respa") ? 2 : 1));
}

TEST_CASE("What the engine lacks or cannot do is refused where it would act", "[dynamics]") {
  const auto [lines, message] = GENERATE(table<std::string, std::string>({
      {"integrator ghmc", "lacks ghmc"},
      {"integrator respa1\ndshort 1e-9", "the limit is 1000"},
      {"ensemble npt", "periodic box"},
      {"ensemble npt\newald", "periodic box"},
      {"a-axis 30\nbarostat nose-hoover\npressure semi", "isotropic"},
      {"a-axis 30\nintegrator nose-hoover\nensemble nph", "needs a temperature"},
      {"a-axis 30\noctahedron\nensemble npt\naniso-pressure", "isotropic"},
      {"a-axis 30\nbarostat montecarlo\nvolume-scale atomic\nrattle", "break the constraints"},
      {"a-axis 30\nbarostat montecarlo\nisoratio 2", "from 0 to 1"},
      {"final-temperature 400", "ramp-time"},
      {"freeze-distance 1 1", "different atoms"},
      {"freeze-distance 1 2 0", "positive"},
      {"a-axis 4\ncutoff 1.9\nfreeze-distance 1 4", "cell wall"},
      {"heavy-hydrogen 0", "mass"},
  }));
  CHECK_THROWS_WITH(plan_with(lines), ContainsSubstring(message));
  CHECK_THROWS_WITH(plan_with("", {.ensemble = Ensemble::nvt, .pressure = 1}),
                    ContainsSubstring("constant volume"));
  CHECK_FALSE(plan_with("barostat piston\n", {.ensemble = Ensemble::nvt}).scheme.barostat);
}

TEST_CASE("A run that names no ensemble has the baths that it names", "[dynamics]") {
  const auto [lines, heated, pressed] = GENERATE(table<std::string, bool, bool>({
      {"a-axis 30", false, false},
      {"integrator stochastic", true, false},
      {"barostat montecarlo\nthermostat bussi", true, false},
      {"a-axis 30\nbarostat montecarlo", true, true},
      {"a-axis 30\nintegrator lpiston", true, true},
      {"a-axis 30\nintegrator nose-hoover", true, true},
      {"a-axis 30\nensemble nph", false, true},
      {"integrator baoab\nensemble nve", false, false},
  }));
  CAPTURE(lines);
  const Scheme scheme = plan_with(lines).scheme;
  CHECK(scheme.bath.has_value() == heated);
  CHECK(scheme.barostat.has_value() == pressed);
}

TEST_CASE("Langevin dynamics has many names, and removes no motion", "[dynamics]") {
  const std::string name = GENERATE("baoab", "obabo", "bbk", "stochastic", "srespa", "baoabrespa");
  const RunPlan plan = plan_with("thermostat bussi\nintegrator " + name);
  CHECK(plan.scheme.heats_by(Heating::langevin));
  CHECK(plan.scheme.removal_interval == 0);
  CHECK(plan.scheme.inner_steps == (name.ends_with("respa") ? 2 : 1));
  CHECK(plan.stand_ins.empty() == (name == "baoab" || name.ends_with("respa")));
}

TEST_CASE("HEAVY-HYDROGEN moves mass within a molecule", "[dynamics]") {
  // A methyl group on an oxygen with one hydrogen
  const std::string xyz =
      "6\n1 C 0 0 0 1 2 3 4 5\n2 H 1 0 0 2 1\n3 H 0 1 0 2 1\n4 H 0 0 1 2 1\n"
      "5 O -1 -1 -1 3 1 6\n6 H -2 -1 -1 2 5\n";
  const std::string key =
      "bondterm only\natom 1 1 C \"C\" 6 12 4\natom 2 1 H \"H\" 1 1 1\n"
      "atom 3 1 O \"O\" 8 16 2\nbond 1 1 300 1\nheavy-hydrogen";
  CHECK(test::scheme_of(load_text(xyz, key)).masses == std::vector<double>{4, 4, 4, 4, 12, 4});
  CHECK(test::scheme_of(load_text(xyz, key + " 3")).masses ==
        std::vector<double>{6, 3, 3, 3, 14, 3});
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
