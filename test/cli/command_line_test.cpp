#include "cli/printed.hpp"
#include "support/devices.hpp"

namespace polmd::test {

TEST_CASE("The engine names its version and its processor", "[cli]") {
  const TemporaryFolder folder;
  CHECK(run_engine(folder, "--version").output == "polmd " POLMD_VERSION "\n");
  CHECK_THAT(run_engine(folder, "info").output,
             ContainsSubstring(POLMD_VERSION) && ContainsSubstring("CPU, "));
}

TEST_CASE("The key file may be named in any of Tinker's ways", "[cli]") {
  const Example dimer("water-dimer");
  const std::string expected = dimer.run("analyze system.xyz params.key E");
  for (const char* form :
       {"system.xyz -k params.key E", "-k params.key system.xyz e", "system.xyz E -key params.key",
        "system -K params", "system.xyz --key params.key", "system.xyz -p amoeba-water-2003 E",
        "system.xyz amoeba-water-2003.prm E"}) {
    CHECK(dimer.run(std::string("analyze ") + form) == expected);
  }
  dimer.write("system.key", dimer.read("params.key"));
  CHECK(dimer.run("analyze system.xyz") == expected);
}

TEST_CASE("A mistake on the command line is named", "[cli]") {
  const Example dimer("water-dimer");
  const auto [arguments, cause] = GENERATE(table<const char*, const char*>({
      {"", "a subcommand is required"},
      {"analyse system.xyz", "'analyse' is no subcommand; did you mean analyze?"},
      {"dynamic system.xyz --temp 300",
       "dynamic does not take --temp; did you mean --temperature?"},
      {"dynamic system.xyz --timestep=2", "did you mean --time-step?"},
      {"dynamic system.xyz --steps 1 --steps 2", "--steps must be given once, with a value"},
      {"dynamic params.key system.xyz", "must come before the key file"},
      {"analyze", "coordinates"},
      {"analyze system.xyz -k", "--key"},
      {"analyze lost.xyz params.key", "lost.xyz"},
      {"analyze system.xyz params.key -k other.key", "two key files"},
      {"analyze system.xyz params.key --fast", "--fast"},
      {"analyze system.xyz params.key E,X", "no analysis X"},
      {"analyze system.xyz params.key --device tpu", "--device must be auto, cpu, gpu or gpu:N"},
      {"analyze system.xyz params.key --device gpu:99", "GPU"},
      {"analyze system.xyz params.key --precision half", "must be double or mixed, not 'half'"},
      {"analyze system.xyz params.key --threads 0", "--threads must be a positive whole number"},
      {"analyze system.xyz params.key --threads 5000000000", "5000000000 threads"},
      {"minimize system.xyz params.key tight", "must be a positive number, not 'tight'"},
      {"minimize system.xyz params.key -10", "must be a positive number, not '-10'"},
      {"testgrad system.xyz params.key Y maybe", "NUMERICAL"},
      {"analyze system.xyz params.key A 1 -2 9999", "not 2 to 9999"},
  }));
  CHECK_THAT(dimer.refusal(arguments), ContainsSubstring(cause));
}

TEST_CASE("Output that cannot be written is a failure", "[cli]") {
  const Example dimer("water-dimer");
  const std::string command = GENERATE("analyze system.xyz params.key", "--help");
  const Outcome outcome = run_engine(dimer, command + " >/dev/full");
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.errors, ContainsSubstring("cannot write to standard output"));
}

TEST_CASE("Threads come from the option, else the keyword, else the environment", "[cli]") {
  const std::string command = "analyze system.xyz params.key";
  const std::string environment = "OMP_NUM_THREADS=3";
  CHECK_THAT(Example("water-dimer").run(command, environment), ContainsSubstring("3 threads"));
  const Example keyed("water-dimer", "openmp-threads 2\n");
  CHECK_THAT(keyed.run(command, environment), ContainsSubstring("2 threads"));
  CHECK_THAT(keyed.run(command + " --threads 1", environment), ContainsSubstring("1 thread,"));
}

TEST_CASE("Without a GPU the CPU takes over, unless a GPU was asked for", "[cli]") {
  const Example argon("argon", "maxiter 1\n");
  const std::string hidden = "CUDA_VISIBLE_DEVICES=";
  CHECK_THAT(argon.run("minimize system.xyz params.key", hidden),
             ContainsSubstring("Running on CPU") &&
                 ContainsSubstring("in mixed precision (no usable GPU"));
  CHECK_THAT(argon.run("analyze system.xyz params.key"),
             ContainsSubstring("in double precision (too little work for a GPU)"));
  CHECK_THAT(argon.refusal("analyze system.xyz params.key --device gpu", hidden),
             ContainsSubstring("a GPU was asked for"));
}

GPU_TEST_CASE("The GPU is chosen by the option, else the environment, else the keyword", "[cli]") {
  const Example dimer("water-dimer", "cuda-device 97\n");
  const std::string command = "analyze system.xyz params.key --device gpu";
  CHECK_THAT(dimer.refusal(command, "CUDA_DEVICE="), ContainsSubstring("no GPU 97"));
  CHECK_THAT(dimer.refusal(command, "CUDA_DEVICE=98"), ContainsSubstring("no GPU 98"));
  CHECK_THAT(dimer.run(command + ":0", "CUDA_DEVICE=98"), ContainsSubstring("Running on GPU 0"));
}

}  // namespace polmd::test
