#include <fmt/format.h>

#include <cmath>

#include "cli/json_output.hpp"
#include "forces/evaluator.hpp"
#include "replicas/free_energy_results.hpp"
#include "replicas/schedule.hpp"
#include "replicas/sets.hpp"
#include "replicas/state_energies.hpp"
#include "support/devices.hpp"
#include "tasks/dynamic_fingerprint.hpp"

namespace polmd {
namespace {

using test::DimerJob;

const std::string lone_water = "3\n1 O 0 0 0 1 2 3\n2 H 0.9572 0 0 2 1\n3 H -0.24 0.9266 0 2 1\n";

DEVICE_TEST_CASE("The energies of all states are those of their own systems, whatever came before",
                 "[replicas][slow]") {
  const std::string example = GENERATE("water-box", "amoeba-plus-water", "hippo-water");
  const std::string key = test::contents(test::project_file("examples/" + example + "/params.key"));
  SetPlan plan{load_text(test::coordinates_of(example), key + "ligand -1 3\n"), {}, {}, {}};
  for (const Lambdas& lambdas : {Lambdas{0, 0}, {0, 0.6}, {0.5, 0.6}, {0.5, 1}, {1, 1}}) {
    plan.states.push_back({lambdas, 300});
  }
  const auto open = [&] {
    return device_name == "gpu" ? open_gpu({.launching = Launching::chain}) : open_cpu({});
  };
  StateEnergies energies(plan, open, Precision::mixed);
  const Configuration& first = plan.input.configuration;
  const PhasePoint point{first.positions, {}, first.cell.lattice()};
  const std::vector states{0, 1, 2, 3, 4};

  // Water 1 lies on water 2.
  PhasePoint overlapping = point;
  for (int atom = 0; atom < 3; ++atom) {
    overlapping.positions[atom] = point.positions[atom + 3] + Vec3d{0.1, 0.2, 0};
  }
  const std::vector<double> values = energies.evaluate(point, 4, states);
  const std::vector<double> walled = energies.evaluate(overlapping, 0, states);
  CHECK(std::isfinite(walled[0]));
  if (plan.input.system.van_der_waals) CHECK(walled[4] == INFINITY);
  CHECK(energies.evaluate(point, 2, states) == values);
  for (const int state : states) {
    Evaluator whole(device, plan.input.system_at(plan.states[state].lambdas), first,
                    Precision::mixed);
    CHECK_THAT(values[state],
               WithinAbs(whole.evaluate(point.positions, point.lattice).energy, 1e-4));
  }
}

TEST_CASE("With a gas leg, the result is the hydration free energy, whichever way the states run",
          "[replicas]") {
  const bool reversed = GENERATE(false, true);
  const DimerJob job("vdw-cutoff 9\na-axis 30\nbarostat montecarlo\n");
  job.write("lambdas", reversed ? "1 1\n0 1\n0 0\n" : "0 0 # off\r\n\r\n0 1\r\n1 1");
  job.write("gas.xyz", lone_water);
  const std::string command = test::free_energy + "--gas gas.xyz --time 0.02";
  const std::string log = job.succeed(command);
  CHECK_THAT(log, ContainsSubstring("Hydration Free Energy by MBAR") && ContainsSubstring("POOR"));

  const auto files = job.tree();
  const test::JsonOutput again(job.succeed(command + " --json"));
  CHECK(job.tree() == files);
  CHECK(again.number("/legs/0/states/0/samples") == 10);
  // A lone water has no nonbonded pair.
  CHECK_THAT(again.number("/legs/1/mbar_kcal_mol/value"), WithinAbs(0, 1e-12));
  const double liquid = again.number("/legs/0/mbar_kcal_mol/value");
  CHECK_THAT(again.number("/hydration/mbar_kcal_mol/value"),
             WithinAbs(reversed ? -liquid : liquid, 1e-12));
  CHECK_THAT(again.text("/warnings/0"), ContainsSubstring("add states between them"));
}

TEST_CASE("Warnings about the key file of the gas are part of the JSON", "[replicas]") {
  const DimerJob job;
  job.write("gas.xyz", lone_water);
  job.write("gas.key", test::key_for("water-dimer", "ligand -1 3\nno-such-keyword\n"));
  const test::JsonOutput result(
      job.succeed(test::free_energy + "--gas gas.xyz --gas-key gas.key --time 0.004 --json"));
  CHECK_THAT(result.text("/warnings/0"), ContainsSubstring("gas.key"));
}

TEST_CASE("Samples of other states are never mixed with those of a job", "[replicas]") {
  const DimerJob job;
  job.succeed(test::free_energy + "--time 0.01");
  const std::string key = job.read("params.key");
  const auto refusal = [&](const std::string& command) {
    const auto files = job.tree();
    const test::Outcome outcome = job.run(command + " --time 0.02");
    CHECK(outcome.status == 1);
    CHECK(job.tree() == files);
    return outcome.errors;
  };
  const std::string plain = "free-energy system.xyz params.key --sample-interval 0.002 ";
  CHECK_THAT(refusal(plain + "--schedule lambdas"),
             ContainsSubstring("another temperature, 100 K"));
  CHECK_THAT(refusal(plain + "--temperature 100"), ContainsSubstring("other lambdas"));
  job.write("params.key", key + "vdw-annihilate\n");
  CHECK_THAT(refusal(test::free_energy), ContainsSubstring("keywords of the energy"));
  job.write("params.key", key + "# longer\nopenmp-threads 1\nfriction 2\n");
  CHECK_THAT(job.succeed(test::free_energy + "--time 0.02"), ContainsSubstring("from 0.02 ps"));
}

TEST_CASE("The exchanges of another number of windows are refused", "[replicas]") {
  const DimerJob job;
  job.succeed(test::free_energy + "--time 0.01");
  job.write("system.free-energy/gas/exchange.ckpt",
            "polmd exchange 1\nsaves 1\nwalkers 1 0\nattempts 1\nswaps 1\n");
  for (const std::string& command :
       {test::free_energy + "--time 0.02", std::string("report system.xyz")}) {
    const test::Outcome outcome = job.run(command);
    CHECK(outcome.status == 1);
    CHECK_THAT(outcome.errors, ContainsSubstring("the exchanges of 2 replicas, not of 4"));
  }
}

TEST_CASE("The checksum of a model covers charges, dispersion and the targets of restraints",
          "[replicas]") {
  const std::string key =
      test::contents(test::project_file("test/replicas/leg-format-1/water.key"));
  const auto checksum = [&](const std::string& coordinates, const std::string& lines) {
    return model_fingerprint(load_text(coordinates, key + lines));
  };
  for (const char* line : {"chg-14-scale 0.5\n", "disp-14-scale 0.5\n", "disp-correction\n"}) {
    INFO(line);
    CHECK(checksum(lone_water, line) != checksum(lone_water, ""));
  }
  const std::string moved = "3\n1 O 0 0 0.1 1 2 3\n" + lone_water.substr(lone_water.find("2 H"));
  CHECK(checksum(moved, "") == checksum(lone_water, ""));
  CHECK(checksum(moved, "restrain-position 1\n") != checksum(lone_water, "restrain-position 1\n"));
}

TEST_CASE("Mistakes in a set of replicas are refused before any step", "[replicas]") {
  struct Mistake {
    std::string key, arguments, message;
  };
  const std::string plain = "dynamic system.xyz params.key ";
  const std::string with_gas = test::free_energy + "--gas gas.xyz ";
  for (const auto& [key, arguments, message] : std::vector<Mistake>{
           {"ele-lambda 0.5\n", test::free_energy, "takes the lambdas from its schedule"},
           {"", test::free_energy + "--ensemble nve", "needs a thermostat"},
           {"", test::free_energy + "--time 0.001", "hold no sample"},
           {"", test::free_energy + "--gas-key gas.key", "--gas must name"},
           {"", test::free_energy + "--gas system.xyz --gas-key gas.key", "VDW-ANNIHILATE"},
           {"ligand 4\n", with_gas + "--gas-key gas.key", "other atom types"},
           {"ligand 6\n", with_gas, "--gas-key"},
           {"", plain + "--replicas 1001", "the limit is 1000"},
           {"", plain + "--replicas 2 --ensemble nve", "all copies would be alike"},
           {"", plain + "--replicas 3 --temperatures 100,200", "the count of --temperatures"},
           {"", plain + "--temperatures 200,100", "rising order"},
           {"", plain + "--max-temperature 400", "--replicas must say"},
           {"", plain + "--replicas 2 --max-temperature 200", "more than 298 K"},
           {"", test::copies + "--exchange-interval 1", "needs --max-temperature"},
           {"final-temperature 9\nramp-time 1\n", test::ladder, "constant temperature"}}) {
    INFO(arguments);
    const DimerJob job(key);
    job.write("gas.xyz", lone_water);
    job.write("gas.key", test::key_for("water-dimer", "ligand -1 3\nvdw-annihilate\n"));
    const test::Outcome outcome = job.run(arguments);
    CHECK(outcome.status == 1);
    CHECK_THAT(outcome.errors, ContainsSubstring(message));
    CHECK_FALSE((job.has("system.replicas") || job.has("system.free-energy")));
  }
}

TEST_CASE("A schedule names the line of a mistake", "[replicas]") {
  const auto parse = [](const std::string& text) { return parse_schedule({"lambdas", text}, 0.5); };
  CHECK(parse("0 0\n1.0 1 1") == std::vector<Lambdas>{{0, 0, 0.5}, {1, 1, 1}});
  for (const std::string line : {"1", "0 1.5", "0 one", "0 0", "1 0", "0,1", "0 1 1 1"}) {
    CHECK_THROWS_WITH(parse("0 0\n" + line + "\n1 1\n"), StartsWith("lambdas:2: error"));
  }
  CHECK_THROWS_WITH(parse("# none\n"), ContainsSubstring("two states or more"));
}

TEST_CASE("Copies differ from each other, and not with the threads or their number", "[replicas]") {
  const DimerJob three;
  const DimerJob two;
  three.succeed(test::copies + "--steps 20 --threads 3");
  two.succeed(
      "dynamic system.xyz params.key --replicas 2 --temperature 100 --save-interval 0.005 "
      "--steps 20 --threads 1");
  const std::string second = "system.replicas/01/system.arc";
  CHECK(three.read(second) == two.read(second));
  CHECK(three.read(second) != three.read("system.replicas/00/system.arc"));
  CHECK_THAT(two.run(test::ladder).errors, ContainsSubstring("only in step"));
}

TEST_CASE("A job stored in format 1 opens whole", "[replicas]") {
  const LegResult leg = analyze_leg(test::project_file("test/replicas/leg-format-1"));
  CHECK(leg.stored.states == std::vector<ReplicaState>{{{0.5, 1, 1}, 300}, {{1, 1, 1}, 300}});
  CHECK(leg.stored.pressure == 1);
  CHECK(leg.sampled_time == 1.5);
  CHECK(leg.tallies.at(0).attempts == 2);
  CHECK(leg.tallies.at(0).swaps == 1);
  // After the equilibration, and but for a torn row, state 1 lies 2 kT below state 0.
  CHECK(leg.reduced.value().states.at(1).samples == 3);
  CHECK_THAT(leg.reduced.value().mbar.value, WithinAbs(-2, 1e-8));
  // A later release must take that folder's samples for those of the same model.
  CHECK(fmt::format("{:016x}", model_fingerprint(load_text(
                                   lone_water, test::contents(test::project_file(
                                                   "test/replicas/leg-format-1/water.key"))))) ==
        leg.stored.model);
}

}  // namespace
}  // namespace polmd
