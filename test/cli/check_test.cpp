#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "cli/json_output.hpp"
#include "cli/printed.hpp"
#include "device/loader.hpp"
#include "dynamics/simulation.hpp"
#include "model/contacts.hpp"
#include "tasks/dynamic_plan.hpp"
#include "tasks/rehearsal.hpp"

namespace polmd::test {
namespace {

/// Two members of each entry that has this name, such as "2.0 from params.key:3".
std::string entries_named(const JsonOutput& result, const std::string& list,
                          const std::string& name, const std::string& member = "value") {
  std::string text;
  for (std::size_t index = 0; index < result.size(list); ++index) {
    const std::string entry = fmt::format("{}/{}/", list, index);
    if (result.text(entry + "name") != name) continue;
    text += fmt::format("{} from {}", result.text(entry + member), result.text(entry + "origin"));
  }
  return text;
}

Input argon_atoms(const std::vector<Vec3d>& positions, const std::string& keywords) {
  std::string coordinates = fmt::format("{}\n", positions.size());
  for (int number = 1; const auto& [x, y, z] : positions) {
    coordinates += fmt::format("{} Ar {} {} {} 118\n", number++, x, y, z);
  }
  return load_text(coordinates, "parameters amoeba-argon\n" + keywords);
}

}  // namespace

TEST_CASE("A check says where each setting came from, and which lines do nothing", "[cli][check]") {
  const Example water("water-box");
  water.write("params.key",
              "parameters amoeba-water-2003\newald\nvdw-cutoff 9\ncutoff 6\ntime-step 2\n"
              "temperature 310\ntau-pressure 3\na-axis 30\npolar-eps 0.1\npolar-eps 0.01\n");
  const JsonOutput result(
      water.run("check system.xyz params.key --time-step 0.5 --device gpu --json"));
  const auto setting = [&](const char* name) { return entries_named(result, "/settings", name); };
  CHECK(setting("time-step") == "0.5 from command line");
  CHECK(setting("temperature") == "310 from params.key:6");
  CHECK(setting("vdw-cutoff") == "6 from params.key:4");
  CHECK(setting("polar-eps") == "0.01 from params.key:10");
  CHECK(setting("ensemble") == "nvt from default");
  CHECK(setting("pme-grid") == "24 24 24 from default");
  CHECK_THAT(setting("radiusrule"), StartsWith("cubic-mean from amoeba-water-2003.prm:"));
  for (const char* unused : {"barostat", "friction", "mpole-cutoff", "a-axis", "vdw-lambda"}) {
    CHECK(setting(unused).empty());
  }

  const auto idle = [&](const char* name) {
    return entries_named(result, "/without_effect", name, "reason");
  };
  CHECK(result.size("/without_effect") == 5);
  CHECK(idle("vdw-cutoff") == "params.key:4 overrules it from params.key:3");
  CHECK(idle("time-step") == "the command line overrules it from params.key:5");
  CHECK(idle("tau-pressure") == "it needs a barostat from params.key:7");
  CHECK(idle("a-axis") == "the cell has 18.643 there from params.key:8");
  CHECK(idle("polar-eps") == "params.key:10 overrules it from params.key:9");
  CHECK(result.size("/warnings") == 0);
  CHECK(std::ranges::distance(std::filesystem::directory_iterator(water.path())) == 2);
}

TEST_CASE("A check gives the energy of analyze, and refuses what dynamic would", "[cli][check]") {
  const Example dimer("water-dimer");
  CHECK(number_after("All Terms", dimer.run("check system.xyz params.key")) ==
        number_after("Total Potential Energy :", dimer.run("analyze system.xyz params.key")));
  CHECK(dimer.refusal("check system.xyz params.key --pressure 1") ==
        dimer.refusal("dynamic system.xyz params.key --pressure 1"));
}

TEST_CASE("A check warns of a net charge and of a contact through the wall", "[cli][check]") {
  const TemporaryFolder folder;
  folder.write("ions.xyz", "2\n20 20 20 90 90 90\n1 X 9.5 0 0 1\n2 X -9 0 0 1\n");
  folder.write("ions.key", "atom 1 1 X \"ion\" 11 23 0\nmultipole 1 0 0 1\n0 0 0\n0\n0 0\n0 0 0\n");
  const JsonOutput result(run_engine(folder, "check ions.xyz --json").output);
  CHECK(result.number("/net_charge_e") == 2);
  CHECK(result.number("/close_contact_count") == 1);
  CHECK_THAT(result.number("/close_contacts/0/distance_angstrom"), WithinRel(1.5));
  CHECK_THAT(result.text("/warnings/0"), ContainsSubstring("net charge"));
  CHECK_THAT(result.text("/warnings/1"), ContainsSubstring("too close"));
}

TEST_CASE("Close contacts are those that a search of all pairs finds", "[check]") {
  const std::string cell = GENERATE("", "a-axis 12\nalpha 70\ngamma 105", "a-axis 4\nc-axis 40",
                                    "a-axis 15\noctahedron");
  std::mt19937 random(5);
  std::uniform_real_distribution<double> place(-9, 9);
  std::vector<Vec3d> positions(150);
  for (Vec3d& position : positions) position = {place(random), place(random), place(random)};
  const Input input = argon_atoms(positions, cell);

  std::vector<double> distances;
  for (std::size_t i = 0; i < positions.size(); ++i) {
    for (std::size_t k = 0; k < i; ++k) {
      const double distance =
          norm(input.configuration.cell.lattice().image(positions[i] - positions[k]));
      if (distance < closest_without_hydrogen) distances.push_back(distance);
    }
  }
  std::ranges::sort(distances);
  const CloseContacts contacts = find_close_contacts(input, input.configuration);
  CHECK(contacts.count == std::ssize(distances));
  REQUIRE(contacts.closest.size() == 10);
  CHECK(contacts.closest.back().distance == distances.at(9));
}

TEST_CASE("A decoupled ligand may overlap other atoms", "[check]") {
  const Input input = argon_atoms({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, "ligand 1\nvdw-lambda 0.5\n");
  CHECK(find_close_contacts(input, input.configuration).count == 1);
}

TEST_CASE("The memory that a rehearsal finds is just enough for the run", "[check]") {
  const Input input = load({project_file("examples/water-box/system.xyz"),
                            project_file("examples/water-box/params.key")});
  const Scheme scheme = plan_run(input, {}).scheme;
  const std::size_t needed =
      memory_needed(input.system, input.configuration, scheme, Precision::mixed);
  const auto step_within = [&](std::size_t bytes) {
    const auto device = open_cpu({.memory_limit = bytes});
    Simulation(*device, input.system, input.configuration, {}, scheme, Precision::mixed)
        .advance(1, [](std::int64_t) { return false; });
  };
  CHECK_NOTHROW(step_within(needed));
  CHECK_THROWS(step_within(needed - 1));
  CHECK(terms_of(input.system, input.configuration) ==
        std::vector{Term::bond, Term::angle, Term::urey_bradley, Term::van_der_waals,
                    Term::multipole, Term::polarization});
}

}  // namespace polmd::test
