#include <chrono>
#include <csignal>
#include <random>
#include <string>
#include <thread>

#include "dynamics/job.hpp"

namespace polmd {
namespace {

using test::Job;
using test::Outcome;
using test::RunningEngine;

const std::string program = "dynamic system.xyz params.key ";

/// Takes a job some steps further, and compares it with one that was never interrupted.
void check_resumes(const Job& job, const std::string& key, const std::string& settings,
                   double further) {
  const double reached = test::figures(job.log_of(settings + " --until 1e-9"), "time is").at(0);
  const std::string command = settings + " --until " + std::to_string(reached + further);
  const Job unbroken("water-dimer", key);
  job.log_of(command);
  unbroken.log_of(command);
  job.drop_exact_part();
  unbroken.drop_exact_part();
  CHECK_THAT(job.differences(unbroken), Catch::Matchers::Equals(""));
}

TEST_CASE("200 kills at random moments lose, tear and double nothing", "[dynamics][slow]") {
  const std::string key = GENERATE("save-velocity\n", "dcd-archive\nsave-force\n");
  const std::string settings =
      "--device cpu --time-step 0.5 --save-interval 0.001 --temperature 100";
  const Job job("water-dimer", key);
  std::mt19937 random(4);
  for (int kill = 0; kill < 100; ++kill) {
    RunningEngine engine(job, program + settings + " --until 1000");
    // Some fall in the start, which mends the files, and the rest among the saves.
    if (kill % 4 != 3) REQUIRE(engine.await(kill == 0 ? "Saved at       500" : "Frame Number"));
    std::this_thread::sleep_for(std::chrono::microseconds(random() % 8000));
    REQUIRE(engine.end_with(SIGKILL).status == 128 + SIGKILL);
  }
  check_resumes(job, key, settings, 0.002);
}

TEST_CASE("Frames that outrun the disk give the files that single saves do", "[dynamics]") {
  const std::string key = GENERATE("save-velocity\n", "dcd-archive\nsave-force\n", "nodyn\n");
  const std::string settings = " 0.5 0.0005 2 100 --device cpu";
  const Job together("water-dimer", key);
  const Job singly("water-dimer", key);
  together.log_of("12" + settings);
  for (int run = 0; run < 12; ++run) singly.log_of("1" + settings);
  together.drop_exact_part();
  singly.drop_exact_part();
  CHECK_THAT(together.differences(singly), Catch::Matchers::Equals(""));
}

TEST_CASE("With NODYN a killed run resumes from its last frame too", "[dynamics]") {
  const Job job("water-dimer", "nodyn\n");
  const std::string settings = "--device cpu --time-step 0.5 --save-interval 0.001 --until ";
  REQUIRE(RunningEngine(job, program + settings + "1000").await("Saved at       500"));
  CHECK_FALSE(job.has("system.dyn"));
  job.log_of(settings + "1000 --steps 2");
  const std::string table = job.read("system.thermo.csv");
  const std::vector<double> steps = test::figures(table.substr(0, table.size() - 1), "\n");
  CHECK(steps.size() == job.frames().size());
  CHECK(steps.back() == 2 * steps.size());
}

TEST_CASE("A signal or the time limit stops a run between frames, with a checkpoint",
          "[dynamics]") {
  const int signal = GENERATE(SIGTERM, SIGINT, 0);
  const std::string settings = "--device cpu --time-step 0.5 --save-interval 1 --temperature 100";
  const Job job("water-dimer");
  RunningEngine engine(
      job, program + settings + " --until 1e6" + (signal == 0 ? " --max-hours 1e-9" : ""));
  REQUIRE(engine.await("Start"));
  const Outcome outcome = engine.end_with(signal);
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.output, ContainsSubstring(signal == 0 ? "by --max-hours" : "by a signal"));
  check_resumes(job, "", settings, 0.01);
}

TEST_CASE("A second run on the same files is refused", "[dynamics]") {
  const Job job("water-dimer");
  RunningEngine first(job, program + "--device cpu --until 1e6");
  REQUIRE(first.await("Start"));
  const Outcome second = job.dynamic("1");
  CHECK(second.status != 0);
  CHECK_THAT(second.errors, ContainsSubstring("another run"));
  CHECK(job.has("system.ckpt.lock"));
  CHECK(first.end_with(SIGTERM).status == 0);
  CHECK_FALSE(job.has("system.ckpt.lock"));
}

TEST_CASE("A full disk stops a run and keeps its last good state", "[dynamics]") {
  // A limit on the size of files stands in for it, and cuts a frame of the trajectory.
  const std::string settings =
      "--device cpu --time-step 0.5 --save-interval 0.0005 --temperature 100";
  const Job job("water-dimer");
  const Outcome outcome =
      run_engine(job, program + settings + " --until 1 >/dev/null", "ulimit -f 256;");
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.errors, ContainsSubstring("cannot write system.arc: File too large"));
  CHECK(job.frames().size() > 10);
  check_resumes(job, "", settings, 0.001);
}

}  // namespace
}  // namespace polmd
