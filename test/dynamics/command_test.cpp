#include <fmt/format.h>

#include <filesystem>
#include <string>
#include <vector>

#include "dynamics/job.hpp"
#include "io/dyn_file.hpp"
#include "io/files.hpp"
#include "support/devices.hpp"

namespace polmd {
namespace {

using test::figures;
using test::Job;
using test::Outcome;

DEVICE_TEST_CASE("dynamic writes frames, a restart file and Tinker's blocks", "[dynamics]") {
  const Job job("argon", "printout 10\n");
  const std::string log = job.log_of("25 2.0 0.02 2 90 --device " + device_name);
  CHECK(job.frames().size() == 2);
  CHECK(figures(log, "Frame Number") == std::vector<double>{1, 2});
  CHECK(figures(log, "\n Temperature").size() == 2);
  CHECK_THAT(figures(log, "\n Temperature").at(0), WithinRel(90, 0.3));
  CHECK(figures(log, "ns/day").at(0) > 0);
  CHECK_THAT(log, ContainsSubstring(" Frame Saved at        20 Dynamics Steps\n\n"
                                    " Current Time                 0.0400 Picosecond\n"));
  CHECK_THAT(log, ContainsSubstring(" Average Values for the Last    10 Out of       20 Dynamics "
                                    "Steps\n\n Simulation Time              0.0400 Picosecond\n"));
  CHECK_THAT(log, ContainsSubstring(" Lattice Angles            90.000000     90.000000     "
                                    "90.000000\n Frame Number                      1\n"));
  for (const char* alarm : {"error", "Error", "D+", "Version"}) {
    CHECK_THAT(log, !ContainsSubstring(alarm));
  }
  const Outcome analysis = run_engine(job, "analyze system.arc -k params.key E");
  CHECK_THAT(figures(analysis.output, "Total Potential Energy :").at(1),
             WithinAbs(figures(log, "Current Potential").at(1), 0.005));
}

DEVICE_TEST_CASE("Flags and Tinker's form give the same files", "[dynamics]") {
  const Job by_place("water-dimer");
  const Job by_name("water-dimer");
  by_place.log_of("20 0.5 0.005 2 250 n --device " + device_name);
  by_name.log_of("--steps 20 --time-step 0.5 --save-interval 0.005 --temperature 250 --device " +
                 device_name);
  CHECK(by_place.read("system.arc") == by_name.read("system.arc"));
  CHECK(by_place.read("system.dyn") == by_name.read("system.dyn"));
}

DEVICE_TEST_CASE("At constant pressure, frames, restart file and log have the present cell",
                 "[dynamics]") {
  const Job by_place("argon", "barostat langevin\n");
  const Job by_name("argon");
  const std::string log = by_place.log_of("20 5 0.05 4 90 2000 --device " + device_name);
  by_name.log_of("20 5 0.05 --temperature 90 --pressure 2000 --device " + device_name);
  CHECK(by_place.read("system.arc") == by_name.read("system.arc"));
  CHECK_THAT(
      log, ContainsSubstring("2000 atm, isotropic, Bussi") && ContainsSubstring("Langevin piston"));

  const std::vector<double> edges = figures(log, "Lattice Lengths");
  CHECK(edges.at(1) < edges.at(0));
  CHECK_THAT(by_place.frames().at(0).box.value().lengths.x, WithinAbs(edges[0], 1e-6));
  CHECK_THAT(
      parse_restart(read_source(by_place / "system.dyn"), by_place.input().system.atom_count())
          .box.value()
          .lengths.x,
      WithinAbs(edges[1], 1e-6));
  const Outcome analysis = run_engine(by_place, "analyze system.arc -k params.key E");
  CHECK_THAT(figures(analysis.output, "Total Potential Energy :").at(1),
             WithinAbs(figures(log, "Current Potential").at(1), 0.005));
  CHECK_THAT(Job("argon").log_of("2 1 1 3 -50"),
             ContainsSubstring("NPH") && ContainsSubstring("-50 atm"));
}

TEST_CASE("dynamic needs no more than its two files", "[dynamics]") {
  const Job job("water-dimer");
  const std::string log = job.log_of("");
  CHECK_THAT(log, ContainsSubstring("1000 x 1 fs") && ContainsSubstring("NVE"));
  CHECK(figures(log, "Solver Iterations").at(0) > 0);
  CHECK(job.frames().size() == 10);
}

TEST_CASE("Each run of a chain has its own noise", "[dynamics]") {
  // A thermostat this tight sets the kinetic energy from its random numbers alone.
  const Job job("water-dimer", "tau-temperature 1e-9\n");
  const bool bare = GENERATE(false, true);
  const auto kinetic = [&] {
    if (bare) remove(job / "system.ckpt");
    return figures(job.log_of("1 1 0.001 2"), "Current Kinetic").at(0);
  };
  const double first = kinetic();
  const double second = kinetic();
  CHECK(second != first);
  CHECK(kinetic() != second);
}

TEST_CASE("Frames are wrapped unless UNWRAP-COORDS", "[dynamics]") {
  const bool unwrapped = GENERATE(false, true);
  const Job job("argon", unwrapped ? "unwrap-coords\n" : "");
  job.write("system.xyz", "2\n20 20 20 90 90 90\n1 Ar 0 0 0 118\n2 Ar 47 0 0 118\n");
  job.log_of("1 1 0.001 1");
  CHECK_THAT(job.frames().at(0).positions[1].x, WithinAbs(unwrapped ? 47 : 7, 1e-3));
}

TEST_CASE("A stop file ends the run at the next frame", "[dynamics]") {
  const std::string name = GENERATE("system.end", "tinker.end");
  const Job job("water-dimer", "nodyn\n");
  job.write(name, "");
  CHECK_THAT(job.log_of("100 1 0.01 1"), ContainsSubstring("Ending due to User Request"));
  CHECK(job.frames().size() == 1);
  CHECK(job.has("system.dyn"));
  CHECK(job.has(name) == (name == "tinker.end"));
}

TEST_CASE("VERBOSE prints each step, and --profile each stage", "[dynamics]") {
  const Job job("water-dimer", "verbose\nnocoord\n");
  const std::string log = job.log_of("3 1 0.003 2 --profile");
  CHECK_THAT(log, ContainsSubstring("\n         1 ") && ContainsSubstring("\n         3 "));
  CHECK_THAT(log, ContainsSubstring("   integrator ") && ContainsSubstring("   all stages "));
  CHECK_FALSE(job.has("system.arc"));
}

DEVICE_TEST_CASE("A run that blows up leaves the earlier files as they were", "[dynamics]") {
  const Job job("water-dimer", "verbose\n");
  job.log_of("10 1 0.01 2");
  const std::string files = job.read("system.arc") + job.read("system.dyn");
  const Outcome outcome = job.dynamic("1000 4 10 1 --device " + device_name);
  CHECK(outcome.status != 0);
  CHECK_THAT(outcome.errors, ContainsSubstring("in step ") && ContainsSubstring("atom "));
  CHECK(job.read("system.arc") + job.read("system.dyn") == files);
  CHECK(job.has("system.err"));
  const auto last_sound_step = static_cast<int>(figures(outcome.errors, "in step").at(0)) - 1;
  CHECK_THAT(outcome.output, ContainsSubstring(fmt::format("\n{:10} ", last_sound_step)));
}

TEST_CASE("Bad settings and unwritable files are refused before the first step", "[dynamics]") {
  const auto [arguments, cause] = GENERATE(table<std::string, std::string>({
      {"-10", "-10"},
      {"10 0", "time step"},
      {"10 1 0.1 5", "ensemble"},
      {"10 1 0.1 2 warm", "warm"},
      {"10 --steps 20", "twice"},
      {"10 1 0.1 4 298 1", "periodic box"},
      {"10", "system.arc"},
  }));
  const Job job("water-dimer");
  create_directory(job / "system.arc");
  const Outcome outcome = job.dynamic(arguments);
  CHECK(outcome.status != 0);
  CHECK_THAT(outcome.errors, ContainsSubstring(cause));
  CHECK_FALSE(job.has("system.dyn"));
}

}  // namespace
}  // namespace polmd
