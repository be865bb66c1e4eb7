#include "cli/json_output.hpp"
#include "cli/printed.hpp"

namespace polmd::test {

TEST_CASE("The JSON of a run holds the frames of its log", "[cli][json]") {
  const std::string command = "dynamic system.xyz params.key 20 1 0.01 2 298";
  const std::string keywords = "randomseed 7\nflavour mint\n";
  const std::string log = Example("water-dimer", keywords).run(command);
  const JsonOutput result(Example("water-dimer", keywords).run(command + " --json"));
  CHECK(result.text("/status") == "ok");
  CHECK(result.text("/ending") == "finished");
  CHECK_THAT(result.number("/total_time_ps"), WithinRel(0.02));
  REQUIRE(result.size("/frames") == 2);
  CHECK_THAT(result.number("/frames/0/potential_kcal_mol"),
             WithinAbs(number_after("Current Potential", log), 5e-5));
  CHECK_FALSE(result.has("/frames/0/pressure_atm"));
  CHECK_THAT(result.text("/warnings/0"), ContainsSubstring("flavour"));
}

TEST_CASE("A title stays text in JSON, even if it is not UTF-8", "[cli][json]") {
  const Example dimer("water-dimer");
  const std::string atoms = dimer.read("system.xyz");
  dimer.write("system.xyz", "6 \"A\\B\" 18 \xC5 </b>" + atoms.substr(atoms.find('\n')));
  const JsonOutput result(dimer.run("dynamic system.xyz params.key 1 --json"));
  CHECK(result.text("/title") == "\"A\\B\" 18 \uFFFD </b>");
}

TEST_CASE("A failure is JSON too", "[cli][json]") {
  const Example dimer("water-dimer");
  const auto [arguments, cause] = GENERATE(table<std::string, std::string>({
      {"dynamic --json", "coordinates"},
      {"dynamic lost.xyz --json", "lost.xyz"},
      {"dynamic system.xyz params.key 1000 30 0.03 --json", "step"},
  }));
  const Outcome outcome = run_engine(dimer, arguments);
  CHECK(outcome.status == 1);
  const JsonOutput result(outcome.output);
  CHECK(result.text("/status") == "failed");
  CHECK_THAT(result.text("/cause"), ContainsSubstring(cause));
  CHECK_THAT(outcome.errors, ContainsSubstring(result.text("/cause")));
}

TEST_CASE("JSON that cannot be written is a failure", "[cli][json]") {
  const Outcome outcome = run_engine(TemporaryFolder(), "info --json >/dev/full");
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.errors, ContainsSubstring("cannot write to standard output"));
}

}  // namespace polmd::test
