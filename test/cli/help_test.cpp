#include <sstream>

#include "cli/json_output.hpp"
#include "cli/printed.hpp"
#include "model/keyword_index.hpp"

namespace polmd::test {
namespace {

std::vector<std::string> listed_subcommands() {
  const std::string help = run_engine(TemporaryFolder(), "--help").output;
  std::istringstream lines(help.substr(help.find('\n', lower_case(help).find("subcommands:")) + 1));
  std::vector<std::string> names;
  for (std::string line; std::getline(lines, line) && !line.empty();) {
    if (line.at(2) != ' ') names.push_back(line.substr(2, line.find(' ', 2) - 2));
  }
  return names;
}

}  // namespace

TEST_CASE("Every subcommand has an example and --json, and is in the manual", "[cli][help]") {
  const TemporaryFolder folder;
  const std::vector<std::string> names = listed_subcommands();
  REQUIRE(names.size() >= 9);
  for (const std::string& name : names) {
    INFO(name);
    const Outcome help = run_engine(folder, name + " --help");
    CHECK(help.status == 0);
    CHECK_THAT(help.output, ContainsSubstring("Example:\nengine " + name));
    CHECK_THAT(help.output, ContainsSubstring("--json"));
    CHECK(JsonOutput(run_engine(folder, name + " --json").output).has("/status"));
    CHECK_THAT(contents(project_file("doc/commands.md")), ContainsSubstring("`" + name + "`"));
  }
}

TEST_CASE("A keyword is found by any spelling, by a part, or by its meaning", "[cli][help]") {
  const Example anywhere("water-dimer");
  CHECK_THAT(anywhere.run("keywords RATTLE_EPS"),
             ContainsSubstring("freeze-eps (rattle-eps): a positive number; by default 0.000001"));
  CHECK_THAT(anywhere.run("keywords tau-"),
             ContainsSubstring("tau-temperature") && ContainsSubstring("tau-pressure"));
  CHECK_THAT(anywhere.run("keywords Monte Carlo"),
             ContainsSubstring("volume-trial") && ContainsSubstring("barostat: bussi"));
  CHECK_THAT(anywhere.run("keywords solvate"), ContainsSubstring("Refused"));
  CHECK_THAT(anywhere.run("keywords neighbor-list"), ContainsSubstring("without effect"));
  CHECK_THAT(anywhere.run("keywords"),
             ContainsSubstring("polar-eps") && !ContainsSubstring("gamd"));
  CHECK_THAT(anywhere.refusal("keywords termostatt"),
             ContainsSubstring("did you mean thermostat?"));
  CHECK_THAT(anywhere.refusal("keywords xyzzy"), ContainsSubstring("no keyword"));

  CHECK(JsonOutput(anywhere.run("keywords --json")).size("/keywords") == keyword_names().size());
  CHECK(JsonOutput(anywhere.run("keywords steps --json")).text("/keywords/0/default") == "1000");
}

}  // namespace polmd::test
