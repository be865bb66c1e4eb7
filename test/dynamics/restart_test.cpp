#include <cmath>
#include <string>

#include "dynamics/job.hpp"
#include "io/checkpoint_file.hpp"
#include "io/dyn_file.hpp"
#include "support/devices.hpp"

namespace polmd {
namespace {

using test::figures;
using test::Job;

Checkpoint checkpoint_of(const Job& job) {
  return parse_checkpoint(read_source(job / "system.ckpt"));
}

/// The first column of the table of energies.
std::vector<double> saved_steps(const Job& job) {
  const std::string table = job.read("system.thermo.csv");
  return figures(table.substr(0, table.size() - 1), "\n");
}

/// Memory that no later step reads may differ, so the exact parts are left out.
void check_same_files(const Job& one, const Job& other) {
  one.drop_exact_part();
  other.drop_exact_part();
  CHECK_THAT(one.differences(other), Catch::Matchers::Equals(""));
}

DEVICE_TEST_CASE("A continued run has the bits of an unbroken one", "[dynamics][slow]") {
  const auto [example, key, settings] = GENERATE(table<std::string, std::string, std::string>({
      {"water-dimer", "save-force\nsave-uinduce\nprintout 30\n", "0.5 0.005 2"},
      {"water-dimer", "integrator brespa\npolar-predict\ndcd-archive\n", "1 0.01 1"},
      {"water-cluster", "cutoff 5\npolar-predict\nremove-inertia 7\n", "1 0.01 2 900"},
      {"water-box", "integrator respa\nsave-velocity\n", "2 0.02 2"},
      {"water-box", "barostat montecarlo\nvolume-trial 5\nfreeze water\nthermostat nose-hoover\n",
       "2 0.02 4"},
      {"water-dimer",
       "a-axis 19\nintegrator baoabrespa1\nheavy-hydrogen\nbarostat montecarlo\nvolume-trial 3\n",
       "6 0.06 4"},
      {"water-dimer", "a-axis 19\nintegrator respa1\nfreeze\n", "4 0.04 4"},
      {"argon", "integrator baoab\npressure aniso\nfinal-temperature 50\nramp-time 1\n",
       "20 0.2 4 90 500"},
      {"argon", "integrator nose-hoover\n", "20 0.2 4 90 500"},
      {"argon", "", "20 0.2 2 300 --precision double"},
  }));
  CAPTURE(example, key);
  const Job whole(example, key);
  const Job broken(example, key);
  const std::string rest = " " + settings + " --device " + device_name;
  whole.log_of("40" + rest);
  broken.log_of("13" + rest);
  CHECK_THAT(broken.log_of("7" + rest), ContainsSubstring("bit for bit"));
  broken.log_of("20" + rest);
  CHECK(saved_steps(broken) == std::vector<double>{10, 20, 30, 40});
  check_same_files(whole, broken);
}

DEVICE_TEST_CASE("A cell that grows gets a finer Ewald grid, also across restarts", "[dynamics]") {
  const std::string key =
      "a-axis 13\newald\nvdw-cutoff 6\newald-cutoff 6\npme-grid 16\npolar-eps 1e-8\ndigits 8\n"
      "barostat berendsen\ntau-pressure 0.05\n";
  const Job whole("water-dimer", key);
  const Job broken("water-dimer", key);
  const std::string rest = " 1 0.01 4 298 -5000 --precision double --device " + device_name;
  const std::string log = whole.log_of("130" + rest);
  CHECK_THAT(log, ContainsSubstring("after 100 steps the Ewald grid is 20 x 20 x 20"));
  for (const char* steps : {"73", "27", "14", "16"}) broken.log_of(steps + rest);
  check_same_files(whole, broken);

  const auto gap = [&](const std::string& grid) {
    whole.write("grid.key", whole.read("params.key") + "pme-grid " + grid);
    const std::string report = run_engine(whole, "analyze system.final.xyz -k grid.key E").output;
    return std::abs(figures(report, "Total Potential Energy :").at(0) -
                    figures(log, "Current Potential").back());
  };
  CHECK(gap("20") < 1e-5);
  CHECK(gap("16") > 1e-4);
}

TEST_CASE("The portable part alone continues the steps, the time and the noise", "[dynamics]") {
  const std::string key = "integrator respa\npolar-eps 1e-9\ntau-temperature 0.01\n";
  const Job whole("water-dimer", key);
  const Job broken("water-dimer", key);
  whole.log_of("20 1 0.01 2 --precision double");
  broken.log_of("13 1 0.01 2 --precision double");
  broken.drop_exact_part();
  CHECK_THAT(broken.log_of("7 1 0.01 2 --precision double"), ContainsSubstring("new forces"));
  CHECK(saved_steps(broken) == std::vector<double>{10, 20});
  for (int atom = 0; atom < 6; ++atom) {
    CHECK(norm(checkpoint_of(broken).velocities[atom] - checkpoint_of(whole).velocities[atom]) <
          1e-6);
  }
}

TEST_CASE("What changes the forces or the steps drops the exact part", "[dynamics]") {
  const auto [lines, arguments, exact] = GENERATE(table<std::string, std::string, bool>({
      {"# a remark\n", "5 1 0.005 2", true},
      {"", "3 1 0.001 2", true},
      {"polar-eps 1e-4\n", "5 1 0.005 2", false},
      {"bond 1 2 500 0.96\n", "5 1 0.005 2", false},
      {"", "5 0.5 0.005 2", false},
      {"", "5 1 0.005 1", false},
      {"", "5 1 0.005 2 --precision double", false},
  }));
  const Job job("water-dimer");
  job.log_of("5 1 0.005 2");
  job.write("params.key", job.read("params.key") + lines);
  const std::string log = job.log_of(arguments);
  CHECK_THAT(log, ContainsSubstring("after 5 steps and 0.005 ps"));
  CHECK_THAT(log, ContainsSubstring(exact ? "bit for bit" : "new forces"));
}

TEST_CASE("Another pressure drops the exact part, and the cell goes on", "[dynamics]") {
  const Job job("argon", "barostat berendsen\n");
  const double edge = figures(job.log_of("20 5 0.1 4 90 5000"), "Lattice Lengths").at(0);
  const std::string log = job.log_of("1 5 0.005 4 90 1");
  CHECK_THAT(log, ContainsSubstring("new forces"));
  CHECK_THAT(figures(log, "Lattice Lengths").at(0), WithinAbs(edge, 1e-6));
  CHECK(edge < job.input().configuration.cell.lengths.x - 0.01);
}

TEST_CASE("A ramp runs in total time, whatever the time steps before", "[dynamics]") {
  const Job job("water-dimer",
                "thermostat berendsen\ntau-temperature 1e-6\ntemperature 100\nprintout 1\n"
                "final-temperature 200\nramp-start 0.004\nramp-time 0.01\n");
  CHECK(figures(job.log_of("5 1 1"), "\n Temperature  ") ==
        std::vector<double>{100, 100, 100, 100, 110});
  CHECK(figures(job.log_of("2 0.5 1"), "\n Temperature  ") == std::vector<double>{115, 120});
}

TEST_CASE("Frames count from the start of a run that changes their interval", "[dynamics]") {
  const Job job("water-dimer");
  job.log_of("13 1 0.01 1");
  const std::string log = job.log_of("8 0.5 0.002 1");
  CHECK(saved_steps(job) == std::vector<double>{10, 17, 21});
  CHECK_THAT(job.read("system.thermo.csv"), ContainsSubstring("\n21,0.017000,"));
  CHECK(figures(log, "Frame Number") == std::vector<double>{1, 2});
  CHECK(figures(log, "Current Time") == std::vector{0.002, 0.004});
}

TEST_CASE("A chain keeps its seed, unless the key names another", "[dynamics]") {
  const Job job("water-dimer");
  const auto seed_with = [&](const std::string& lines) {
    job.write("params.key", test::key_for("water-dimer", lines));
    return figures(job.log_of("1 1 1 2"), "Random Seed").at(0);
  };
  const double drawn = seed_with("");
  CHECK(seed_with("") == drawn);
  const std::uint64_t stream = checkpoint_of(job).progress.seed;
  CHECK(seed_with("randomseed -3\n") == -3);
  CHECK(checkpoint_of(job).progress.seed != stream);
}

TEST_CASE("A checkpoint never overrides a restart file that it was not written with",
          "[dynamics]") {
  const Job job("water-dimer");
  const Job bare("water-dimer");
  job.log_of("5 1 0.005 2");
  const std::string earlier = job.read("system.dyn");
  job.log_of("5 1 0.005 2");
  SECTION("an earlier one is copied back") {
    job.write("system.dyn", earlier);
    bare.write("system.dyn", earlier);
  }
  SECTION("it is removed") {
    remove(job / "system.dyn");
  }
  job.log_of("5 1 0.005 2");
  bare.log_of("5 1 0.005 2");
  CHECK(job.read("system.dyn") == bare.read("system.dyn"));
  CHECK(job.frames().size() == 3);
}

TEST_CASE("A run until a total time does nothing once it is there", "[dynamics]") {
  const Job job("water-dimer");
  const std::string command = "--until 0.55 --time-step 0.5";
  job.log_of(command + " --steps 30");
  CHECK(figures(job.log_of(command), "Run Length").at(0) == 1070);
  const auto files = job.files();
  CHECK_THAT(job.log_of(command), ContainsSubstring("Nothing to do"));
  CHECK(job.files() == files);
}

TEST_CASE("A total time on the command line overrules STEPS in the key", "[dynamics]") {
  const Job job("water-dimer", "steps 3\n");
  CHECK(figures(job.log_of("--until 0.01"), "Run Length").at(0) == 10);
}

TEST_CASE("A STEPS line can come and go without a loss of bits", "[dynamics]") {
  const Job job("water-dimer");
  const std::string key = job.read("params.key");
  job.log_of("2 1 1 2");
  for (const std::string& edited : {"steps 2\n" + key, key}) {
    job.write("params.key", edited);
    CHECK_THAT(job.log_of("2 1 1 2"), ContainsSubstring("bit for bit"));
  }
}

TEST_CASE("The log gives the temperature at which a run meets its ramp", "[dynamics]") {
  const Job job("water-dimer", "temperature 100\nfinal-temperature 200\nramp-time 0.01\n");
  CHECK_THAT(job.log_of("4"), ContainsSubstring("NVT at 100 K"));
  CHECK_THAT(job.log_of("8"),
             ContainsSubstring("NVT at 140 K") && !ContainsSubstring("RAMP-START"));
  CHECK_THAT(job.log_of("1"),
             ContainsSubstring("NVT at 200 K") && ContainsSubstring("set RAMP-START 0.012\n"));
}

TEST_CASE("A number after PRESSURE is refused in every ensemble", "[dynamics]") {
  const Job job("argon", "pressure 500\n");
  const std::string mode = GENERATE("1", "2", "3", "4");
  CHECK_THAT(job.dynamic("1 1 1 " + mode).errors,
             ContainsSubstring("did you mean target-pressure?"));
}

TEST_CASE("A run removes its own stop file, even beside that of all runs", "[dynamics]") {
  const Job job("water-dimer");
  job.write("tinker.end", "");
  job.write("system.end", "");
  job.log_of("5 1 0.001 1");
  CHECK(saved_steps(job) == std::vector<double>{1});
  CHECK(job.has("tinker.end"));
  CHECK_FALSE(job.has("system.end"));
}

TEST_CASE("Damage drops the exact part of a checkpoint, and else is refused", "[dynamics]") {
  const Job job("water-dimer");
  job.log_of("5 1 0.005 2");
  std::string checkpoint = job.read("system.ckpt");
  const auto refusal = [&] {
    job.write("system.ckpt", checkpoint);
    const auto files = job.files();
    const test::Outcome outcome = job.dynamic("5 1 0.005 2");
    CHECK(outcome.status != 0);
    CHECK(job.files() == files);
    return outcome.errors;
  };
  SECTION("in the exact part") {
    checkpoint[checkpoint.size() - 10] ^= 1;
    job.write("system.ckpt", checkpoint);
    CHECK_THAT(job.log_of("5 1 0.005 2"), ContainsSubstring("new forces"));
  }
  SECTION("in the portable part") {
    checkpoint[checkpoint.find("velocities") + 60] ^= 1;
    CHECK_THAT(refusal(), ContainsSubstring("system.ckpt is damaged"));
  }
  SECTION("without a restart file") {
    checkpoint.resize(100);
    remove(job / "system.dyn");
    CHECK_THAT(refusal(), ContainsSubstring("else from the coordinates"));
  }
  SECTION("a later format") {
    checkpoint.replace(checkpoint.find('1'), 1, "12");
    CHECK_THAT(refusal(), ContainsSubstring("format"));
  }
  SECTION("another program's file") {
    checkpoint = "weights";
    CHECK_THAT(refusal(), ContainsSubstring("not a checkpoint"));
  }
}

// These files stay as they are. A release that adds to the format adds a folder.
TEST_CASE("The checkpoint of release 0.1 continues its run", "[dynamics]") {
  const Job job("water-dimer");
  remove(job / "system.xyz");
  job.copy_in("test/dynamics/checkpoint-0.1");
  const Checkpoint stored = checkpoint_of(job);
  const Restart restart = parse_restart(read_source(job / "system.dyn"), 6);
  CHECK(stored.velocities == restart.velocities);
  CHECK(stored.box == restart.box);
  CHECK(stored.progress.given_seed == 7);
  CHECK_THAT(job.log_of("7 1 0.01 2"), ContainsSubstring("after 13 steps and 0.013 ps"));
  CHECK(saved_steps(job) == std::vector<double>{20});
}

}  // namespace
}  // namespace polmd
