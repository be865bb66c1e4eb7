// A set stops, fails and resumes as one run does, in one process or in several.
#include <csignal>
#include <cstdlib>
#include <random>

#include "cli/json_output.hpp"
#include "replicas/sets.hpp"

namespace polmd {
namespace {

using test::DimerJob;
using test::Outcome;
using test::RunningEngine;

const std::string last_table = "system.replicas/02/system.thermo.csv";
const std::string last_samples = "system.free-energy/gas/03/energies.csv";
const std::string exchanging = test::free_energy + "--exchange-interval 0.003 ";

/// Takes a job some frames beyond where it has come, and compares it with an unbroken one.
void check_set_resumes(const DimerJob& job, const std::string& command) {
  double reached = 0;
  for (const auto& [name, bytes] : job.tree()) {
    if (!name.ends_with("thermo.csv")) continue;
    for (const double time : test::column_of(bytes, 1)) reached = std::max(reached, time);
  }
  const std::string whole = command + std::to_string(reached + 0.02);
  const DimerJob unbroken;
  job.succeed(whole);
  unbroken.succeed(whole);
  // The count of joint saves tells of the stops.
  for (const DimerJob* each : {&job, &unbroken}) {
    for (const auto& [name, bytes] : each->tree()) {
      if (name.ends_with("exchange.ckpt")) each->write(name, bytes.substr(bytes.find("walkers")));
    }
  }
  job.check_equals(unbroken);
}

TEST_CASE("Kills at random moments change no file of a set", "[replicas][slow]") {
  const auto [command, watched] = GENERATE(std::pair(test::copies + "--until ", last_table),
                                           std::pair(test::ladder + "--until ", last_table),
                                           std::pair(exchanging + "--time ", last_samples));
  const DimerJob job;
  std::mt19937 random(5);
  for (int kill = 0; kill < 12; ++kill) {
    RunningEngine engine(job, command + "1000");
    if (kill % 4 != 3) job.await_growth(watched);
    std::this_thread::sleep_for(std::chrono::microseconds(random() % 10000));
    REQUIRE(engine.end_with(SIGKILL).status == 128 + SIGKILL);
  }
  check_set_resumes(job, command);
}

TEST_CASE("A signal, the time limit or a stop file ends a whole set", "[replicas]") {
  const auto [command, watched] = GENERATE(std::pair(test::copies + "--until ", last_table),
                                           std::pair(exchanging + "--time ", last_samples));
  const DimerJob job;
  RunningEngine engine(job, command + "1000");
  job.await_growth(watched);
  CHECK_THAT(job.run(command + "1000").errors, ContainsSubstring("another run is writing"));
  const Outcome signalled = engine.end_with(SIGTERM);
  CHECK(signalled.status == 0);
  CHECK_THAT(signalled.output, ContainsSubstring("Stopped by a signal"));

  CHECK_THAT(job.succeed(command + "1000 --max-hours 1e-9"), ContainsSubstring("by --max-hours"));
  job.write("system.end", "");
  CHECK_THAT(job.succeed(command + "1000"), ContainsSubstring("Stopped by a stop file"));
  CHECK_FALSE(job.has("system.end"));
  check_set_resumes(job, command);
}

/// Writes to this file fail as they do on a full disk.
void fill_disk_under(const DimerJob& job, const std::string& name) {
  std::filesystem::rename(job / name, job / "kept");
  std::filesystem::create_symlink("/dev/full", job / name);
}

void check_failure_loses_nothing(const std::string& command, const std::string& launcher,
                                 const std::string& cause) {
  const std::string table = "system.replicas/01/system.thermo.csv";
  const DimerJob job;
  job.succeed(command + "0.01", launcher);
  fill_disk_under(job, table);
  const Outcome outcome = job.run(command + "1000", launcher);
  CHECK(outcome.status != 0);
  CHECK_THAT(outcome.errors, ContainsSubstring(cause) && ContainsSubstring("No space left"));
  std::filesystem::rename(job / "kept", job / table);
  CHECK(test::column_of(job.read(last_table), 1).size() >= 2);
  check_set_resumes(job, command);
}

TEST_CASE("A replica that fails ends the job with its cause, and nothing is lost", "[replicas]") {
  check_failure_loses_nothing(GENERATE(test::copies, test::ladder) + "--until ", "",
                              "error: replica 1, in system.replicas/01");
}

TEST_CASE("A replica whose forces fail leaves its structure", "[replicas]") {
  const DimerJob job;
  const Outcome outcome =
      job.run("dynamic system.xyz params.key --temperatures 100,1e9 --until 1000");
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.errors, ContainsSubstring("replica 1, in system.replicas/01: the run failed"));
  CHECK(job.has("system.replicas/01/system.err"));
}

const std::string two_ranks =
    "timeout 120 mpirun --allow-run-as-root --oversubscribe --bind-to none --mca btl self,vader "
    "--mca pml ob1 -n 2";

bool has_open_mpi() {
  const auto tests = std::filesystem::read_symlink("/proc/self/exe");
  return is_file(tests.parent_path() / "libpolmd-mpi.so") &&
         std::system("mpirun --version 2>&1 | grep -q 'Open MPI'") == 0;
}

TEST_CASE("Two MPI ranks write and print what one process does", "[replicas][slow]") {
  if (!has_open_mpi()) SKIP_FOR_WANT_OF("Open MPI");
  const auto [command, result] = GENERATE(
      std::pair(test::ladder + "--until 0.05 --json", "/replicas/1/mean_potential_kcal_mol"),
      std::pair(exchanging + "--time 0.05 --json", "/legs/0/mbar_kcal_mol/value"));
  const DimerJob one;
  const DimerJob two;
  const test::JsonOutput alone(one.succeed(command));
  const test::JsonOutput spread(two.succeed(command, two_ranks));
  CHECK(spread.number("/ranks") == 2);
  CHECK(spread.number(result) == alone.number(result));
  two.check_equals(one);
}

TEST_CASE("A failure on another rank ends the job with its cause", "[replicas][slow]") {
  if (!has_open_mpi()) SKIP_FOR_WANT_OF("Open MPI");
  check_failure_loses_nothing(test::ladder + "--until ", two_ranks, "on rank 1: replica 1");

  const DimerJob job;
  job.write("system.replicas/01/system.ckpt", "damaged");
  const Outcome outcome = job.run(test::ladder + "--until 1000", two_ranks);
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.errors, ContainsSubstring("is not a checkpoint"));
}

}  // namespace
}  // namespace polmd
