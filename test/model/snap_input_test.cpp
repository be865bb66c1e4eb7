// The files and keywords of SNAP and ZBL.
#include <string>

#include "model/input.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

namespace polmd::test {
namespace {

struct SnapInput {
  std::string settings = "rcutfac 4\ntwojmax 1\n";
  std::string coefficients = "1 3\nW 0.5 1\n1\n2\n3\n";
  std::string key = "snap-model m.snapcoeff m.snapparam\n";
  std::string parameters{};

  System system() const {
    const TemporaryFolder folder;
    folder.write("m.snapparam", settings);
    folder.write("m.snapcoeff", coefficients);
    folder.write("s.prm", "atom 1 1 W \"tungsten\" 74 183.84 0\n" + parameters);
    folder.write("s.key", key);
    return load({folder.write("s.xyz", "2\n1 W 0 0 0 1\n2 W 2 0 0 1\n")}).system;
  }
};

void check_snap_refusal(const SnapInput& input, const std::string& place, const std::string& text) {
  CHECK_THROWS_WITH(input.system(),
                    ContainsSubstring(place + ": error") && ContainsSubstring(text));
}

}  // namespace

TEST_CASE("SNAP files are read as people save them", "[snap]") {
  const Snap clean = *SnapInput{}.system().snap;
  const SnapInput untidy{
      .settings =
          "\xEF\xBB\xBF# a model\r\n\r\ntwojmax\t1 # J\r\nchunksize 8\r\nchemflag 0\r\nrcutfac 4",
      .coefficients = "# β\r\n1 3\r\n\r\n W 0.5 1\r\n 1 # B[0]\r\n+2.0\r\n3e0#last",
      .key = "",
      .parameters = "snap-model m.snapcoeff m.snapparam\nzbl 1 2\n"};
  const System system = untidy.system();
  REQUIRE(system.snap);
  CHECK(system.snap->elements[0].constant == clean.elements[0].constant);
  CHECK(system.snap->elements[0].linear == clean.elements[0].linear);
  CHECK(system.snap->elements[0].radius == 2);
  CHECK(system.zbl);
}

TEST_CASE("SNAP and ZBL obey the switches of terms", "[snap]") {
  const auto terms = [](const std::string& line) {
    const System system = SnapInput{.key = "snap-model m m\nzbl 1 2\n" + line}.system();
    return std::string(system.snap ? "snap" : "") + (system.zbl ? "zbl" : "");
  };
  CHECK(terms("") == "snapzbl");
  CHECK(terms("snapterm none") == "zbl");
  CHECK(terms("snapterm only") == "snap");
  CHECK(terms("nonbondterm none").empty());
}

TEST_CASE("Mistakes in SNAP settings are refused with file and line", "[snap]") {
  for (const std::string flag : {"chemflag", "bnormflag", "wselfallflag", "switchinnerflag"}) {
    check_snap_refusal({.settings = "rcutfac 4\ntwojmax 1\n" + flag + " 1"}, "m.snapparam:3", flag);
  }
  check_snap_refusal({.settings = "rcutfac 4\ndiagonalstyle 3"}, "m.snapparam:2", "unknown");
  check_snap_refusal({.settings = "rcutfac 4\n"}, "m.snapparam:1", "no line sets twojmax");
  check_snap_refusal({.settings = ""}, "m.snapparam:1", "no line sets rcutfac");
  check_snap_refusal({.settings = "twojmax 15"}, "m.snapparam:1", "from 0 to 14");
  check_snap_refusal({.settings = "rcutfac -4"}, "m.snapparam:1", "positive");
  check_snap_refusal({.settings = "rcutfac 4 5"}, "m.snapparam:1", "one value");
  check_snap_refusal({.settings = "bzeroflag 2"}, "m.snapparam:1", "0 or 1");
  check_snap_refusal({.settings = "rcutfac 4\ntwojmax 1\nrmin0 4"}, "m.snapcoeff:2", "rmin0");
}

TEST_CASE("Mistakes in SNAP coefficients are refused with file and line", "[snap]") {
  check_snap_refusal({.settings = "rcutfac 4\ntwojmax 8"}, "m.snapcoeff:1", "has 56 coefficients");
  check_snap_refusal({.settings = "rcutfac 4\ntwojmax 1\nquadraticflag 1"}, "m.snapcoeff:1",
                     "has 6 coefficients");
  check_snap_refusal({.coefficients = "1 3\nW 0.5 1\n1\n2\n"}, "m.snapcoeff:4", "ends before");
  check_snap_refusal({.coefficients = "1 3\nW 0.5 1\n1\n2\n3\n4"}, "m.snapcoeff:6", "holds more");
  check_snap_refusal({.coefficients = "1 3\nW 0.5 1\n1\nnan\n3"}, "m.snapcoeff:4", "a number");
  check_snap_refusal({.coefficients = "2 3\nW 0.5 1\n1\n2\nB 1 1"}, "m.snapcoeff:5", "3 of the 3");
  check_snap_refusal({.coefficients = "2 3\nW 1 1\n1\n2\n3\nW 1 1"}, "m.snapcoeff:6", "already");
  check_snap_refusal({.coefficients = "1 3\nTa 0.5 1\n1\n2\n3"}, "s.key:1", "atom 1 (W,");
}

TEST_CASE("Mistakes in the keywords of SNAP and ZBL are refused", "[snap]") {
  check_snap_refusal({.key = "snap-model m.snapcoeff"}, "s.key:1", "a .snapparam file");
  check_snap_refusal({.key = "snap-model m absent"}, "s.key:1", "cannot find the file absent");
  check_snap_refusal({.key = "snap-model m.snapparam m.snapcoeff"}, "m.snapcoeff:1", "file first");
  check_snap_refusal({.key = "zbl 4"}, "s.key:1", "an inner and an outer radius");
  check_snap_refusal({.key = "zbl 0 4"}, "s.key:1", "positive");
  check_snap_refusal({.key = "zbl 4 4"}, "s.key:1", "must exceed");
  check_snap_refusal({.key = "snap-model m m\nligand 1\nvdw-lambda 0.5"}, "s.key:1", "lambda");
}

}  // namespace polmd::test
