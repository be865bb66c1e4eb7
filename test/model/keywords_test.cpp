#include "model/keywords.hpp"

#include <cstdlib>
#include <set>

#include "io/files.hpp"
#include "model/keyword_index.hpp"
#include "model/keyword_manual.hpp"
#include "model/keyword_values.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

namespace polmd {
namespace {

struct Reading {
  explicit Reading(std::string key, std::string parameters = "")
      : keywords({"x.key", std::move(key)}, {{"x.prm", std::move(parameters)}}, messages) {}

  Messages messages;
  Keywords keywords;
};

Keywords read(std::string key, std::string parameters = "") {
  return Reading(std::move(key), std::move(parameters)).keywords;
}

}  // namespace

TEST_CASE("a keyword means the same however it is typed", "[keywords]") {
  const std::string line =
      GENERATE("vdw-cutoff 7.5", "\xEF\xBB\xBFVDW_Cutoff\t7.5\r\n", "a-axis 9\rvdw-cutoff .75d1\r",
               "  vdw-cutoff 7.5# short", "vdw-cutoff 7.5 !! 9", "vdw-cutoff = 7.5",
               "vdw-cutoff 7.5 Å as before", "vdw-cutoff 3\nvdw-cutoff +7.5\n#vdw-cutoff 4");
  const Reading reading(line);
  CHECK(reading.keywords.real("vdw-cutoff") == 7.5);
  CHECK(reading.messages.warnings.empty());
}

TEST_CASE("values come from the key, then the parameters, then the table", "[keywords]") {
  const Keywords keywords = read("dielectric 2\nx-axis 9\nmaxiter 1e3\npolar-predict\n",
                                 "dielectric 3\nmpole-14-scale 0.4\nepsilonrule HHG\n");
  CHECK(keywords.real("dielectric") == 2);
  CHECK(keywords.real("mpole-14-scale") == 0.4);
  CHECK(keywords.real("polar-14-intra") == 0.5);
  CHECK(keywords.real("a-axis") == 9);
  CHECK(keywords.integer("maxiter") == 1000);
  CHECK(keywords.choice("epsilonrule") == "hhg");
  CHECK(keywords.choice("radiusrule") == "arithmetic");
  CHECK(keywords.choice("polar-predict") == "aspc");
  CHECK_THROWS_AS(keywords.has("x-axis"), std::logic_error);
}

TEST_CASE("mistakes in a key file are refused with their line", "[keywords]") {
  const auto [line, message] = GENERATE(table<std::string, std::string>({
      {"ewlad", "did you mean ewald?"},
      {"polar-esp 0.01", "did you mean polar-eps?"},
      {"vdwcutoff 9", "did you mean vdw-cutoff?"},
      {"vdw-cutoff12.500", "did you mean vdw-cutoff?"},
      {"ewald cutoff 9", "did you mean ewald-cutoff?"},
      {"polar eps 0.01", "did you mean polar-eps?"},
      {"vdw-cutoff seven", "vdw-cutoff: expected a number"},
      {"vdw-cutoff", "vdw-cutoff: a value is missing"},
      {"vdw-cutoff 9,5", "expected only one number"},
      {"vdw-cutoff 0.9 nm", "cannot be given in this unit"},
      {"bondtype harmonic morse", "expected only one choice"},
      {"a-axis 0", "a-axis: expected a positive number"},
      {"digits 4.5", "expected a whole number"},
      {"ewald off", "takes no value"},
      {"ewald 9.0", "takes no value"},
      {"vdwterm nome", "\"nome\" is not a choice"},
      {"bond 1 2 500,5 1,5", "might be a decimal mark"},
      {"multipole 1 0.5\n0 0 0\n0\nvdw 1 3 0.1", "end too soon"},
      {"solvate gk", "solvate: this engine lacks implicit solvent"},
      {"lambda 0.5", "lambda: this engine lacks"},
      {std::string("e\0w\0", 4), "not plain text"},
  }));
  CHECK_THROWS_WITH(read("# first\n" + line).check(Use::energy),
                    StartsWith("x.key:2: error") && ContainsSubstring(message));
}

TEST_CASE("a keyword is refused only by runs that it would change", "[keywords]") {
  const Keywords keywords = read(
      "barostat piston\nfriction -1\nele-lambda 1.0\nligand -1 3\n"
      "neighbor-list\nintegrator rigidbody\nintegrator verlet\ntau-temperature 1 ps\n");
  CHECK_NOTHROW(keywords.check(Use::energy));
  CHECK_NOTHROW(keywords.check(Use::dynamics));
  CHECK_THROWS_WITH(keywords.check(Use::thermostat),
                    ContainsSubstring("expected a positive number"));
  CHECK_THROWS_WITH(keywords.check(Use::barostat), StartsWith("x.key:1: error: barostat"));
  CHECK_THROWS_WITH(read("vdwtype gaussian").check(Use::van_der_waals),
                    ContainsSubstring("gaussian"));
  CHECK_THROWS_WITH(read("temperature 25 C").check(Use::dynamics), ContainsSubstring("this unit"));
  CHECK_THROWS_WITH(read("polar-predict lsqr").check(Use::minimization), ContainsSubstring("lsqr"));
}

TEST_CASE("other unknown words get one warning each, and prose gets none", "[keywords]") {
  const Reading reading("save-box\nSAVE-BOX\nneighborlist\necho ewlad # it's\n",
                        "Multipole values were fitted\nMetal Cations in Water, 9, 2733\n"
                        "Polarization is mutual\nbeta 2 version\nParameters for water\n"
                        "vwpair 1 2 3.0 0.2\newald\n");
  const auto& warnings = reading.messages.warnings;
  REQUIRE(warnings.size() == 4);
  CHECK_THAT(warnings[0], StartsWith("x.prm:6: warning") && EndsWith("close to vdwpair"));
  CHECK_THAT(warnings[1], StartsWith("x.prm:7: warning: ewald is followed"));
  CHECK(warnings[2] == "x.key:1: warning: unknown keyword \"save-box\" is ignored");
  CHECK_THAT(warnings[3], EndsWith("close to neighbor-list"));
  CHECK(reading.messages.echoes == std::vector<std::string>{"ewlad # it's"});
  for (const char* name : {"multipole", "metal", "polarization", "beta", "parameters", "vdwpair"}) {
    CHECK_FALSE(reading.keywords.has(name));
  }
}

TEST_CASE("records keep their numbers and lose their notes", "[keywords]") {
  const Keywords keywords = read(
      "vdw 1,3.4,0.11 from ref 12\nvdw 2 3.4 0.11 O.91\npme-grid 24,30,36\ngroup 1 -2 4 7 0 9\n"
      "tortors 1 2 3 4 5 1 2 ALA\n1 2 3\n\n# second\n4 5 6\n");
  CHECK(keywords.records("vdw")[0].size() == 3);
  CHECK_THROWS_WITH(keywords.find("vdw")->real_or(3, 0), StartsWith("x.key:2:"));
  CHECK(keywords.find("pme-grid")->integer(2) == 36);
  CHECK(keywords.find("group")->atom_list(7, 1) == std::vector{1, 2, 3, 6});
  CHECK_THROWS_WITH(keywords.find("group")->atom_list(6, 1), ContainsSubstring("atom 7"));
  CHECK(keywords.find("tortors")->field(7).text == "ALA");
  CHECK(keywords.find("tortors")->continuation == std::vector<double>{1, 2, 3, 4, 5, 6});
}

TEST_CASE("a comma in a list of atoms is no decimal mark", "[keywords]") {
  const Keywords keywords = read("ligand -1,3\nexc-moment 2,4# ions\n");
  CHECK(keywords.listed_atoms("ligand", 5) == std::vector{0, 1, 2});
  CHECK(keywords.listed_atoms("exc-moment", 5) == std::vector{1, 3});
}

TEST_CASE("term switches act in order", "[keywords]") {
  const auto [key, bond, torsion, van_der_waals] = GENERATE(table<std::string, bool, bool, bool>({
      {"", true, true, true},
      {"bondterm NONE", false, true, true},
      {"bondterm none\nbondterm", true, true, true},
      {"vdwterm only\ntorsionterm", false, true, true},
      {"vdwterm only\nbondterm only", true, false, false},
      {"valenceterm none", false, false, true},
      {"valenceterm only", true, true, false},
      {"nonbondterm only\nbondterm", true, false, true},
      {"nonbondterm none", true, true, false},
  }));
  CAPTURE(key);
  const Keywords keywords = read(key);
  CHECK(keywords.term_on(Term::bond) == bond);
  CHECK(keywords.term_on(Term::torsion) == torsion);
  CHECK(keywords.term_on(Term::van_der_waals) == van_der_waals);
}

TEST_CASE("restraints are switched with the valence terms", "[keywords]") {
  CHECK_FALSE(read("valenceterm none").term_on(Term::restraint));
  CHECK_FALSE(read("nonbondterm only").term_on(Term::restraint));
  CHECK(read("valenceterm only").term_on(Term::restraint));
  CHECK(read("nonbondterm none").term_on(Term::restraint));
}

TEST_CASE("no keyword stands twice in the table, and every default is valid", "[keywords]") {
  std::set<std::string_view> seen;
  for (const KeywordName& entry : keyword_names()) {
    CAPTURE(entry.name());
    for (const std::string_view spelling : entry.spellings) {
      CHECK(seen.insert(spelling).second);
      CHECK(find_keyword(spelling) == &entry);
    }
    if (entry.fallback.empty()) continue;
    const Keywords keywords = read(std::string(entry.name()).append(" ").append(entry.fallback));
    CHECK_NOTHROW(check_value(*keywords.find(entry.name())));
  }
}

TEST_CASE("the manual's page of keywords is the table", "[keywords]") {
  const auto page = test::project_file("doc/keywords.md");
  if (std::getenv("POLMD_UPDATE_MANUAL") != nullptr) replace_file(page, {keyword_manual()});
  INFO("run this test with POLMD_UPDATE_MANUAL=1 to bring the page up to date");
  const bool current = test::contents(page) == keyword_manual();
  CHECK(current);
}

}  // namespace polmd
