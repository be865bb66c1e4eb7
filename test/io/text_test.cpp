#include <sys/resource.h>

#include <csignal>
#include <filesystem>
#include <system_error>

#include "io/files.hpp"
#include "io/input_error.hpp"
#include "io/numbers.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

namespace polmd {

TEST_CASE("reals are read as Fortran and people write them", "[io]") {
  CHECK(parse_real("1.6d1") == 16.0);
  CHECK(parse_real("-0.25D-02") == -0.0025);
  CHECK(parse_real("+.5") == 0.5);
  CHECK(parse_real("7.") == 7.0);
  CHECK(parse_real("1E3") == 1000.0);
  CHECK(parse_real("0.1-100") == 1e-101);
  for (const char* text : {"", "-", "+-1", "nan", "inf", "1e999", "1d999", "1,5", "1.0x", "1d",
                           "1e2d3", "0x10", "5-100", "1.0-5", "****"}) {
    CAPTURE(text);
    CHECK_FALSE(parse_real(text));
  }
  CHECK(parse_int("+12") == 12);
  CHECK_FALSE(parse_int("2.0"));
  CHECK_FALSE(parse_int("-2147483648"));
}

TEST_CASE("an error shows the file, the line and the word", "[io]") {
  const Source source{"w.key", "ewald\r\n\rÅ\tcutoff seven # x\nend\n"};
  const Token word{&source, std::string_view(source.text).substr(source.text.find("seven"), 5)};
  CHECK(std::string(InputError(word, "bad", "mend it").what()) ==
        "w.key:3: error: bad\n"
        "    Å cutoff seven # x\n"
        "             ^~~~~\n"
        "hint: mend it");
}

TEST_CASE("versions of a file end at the first gap", "[io]") {
  const test::TemporaryFolder folder;
  CHECK(free_version(folder / "a.b.xyz") == folder / "a.b.xyz");
  for (const char* name : {"a.b.xyz", "a.b.xyz_2", "a.b.xyz_4"}) folder.write(name, "");
  CHECK(newest_version(folder / "a.b.xyz") == folder / "a.b.xyz_2");
  CHECK(free_version(folder / "a.b.xyz") == folder / "a.b.xyz_3");
  CHECK(complete_name(folder / "a.b", ".xyz") == folder / "a.b.xyz_2");
  CHECK(complete_name(folder / "a.b.xyz", ".xyz") == folder / "a.b.xyz");
  CHECK(sibling(folder / "a.b.xyz_2", ".arc") == folder / "a.b.arc");
}

TEST_CASE("a file that cannot be read is named with the cause", "[io]") {
  const test::TemporaryFolder folder;
  CHECK_THROWS_WITH(read_source(folder / "x.key"), ContainsSubstring("x.key: No such file"));
  CHECK_THROWS_WITH(read_source(folder.path()), ContainsSubstring("Is a directory"));
  CHECK(read_source(folder.write("empty", "")).text.empty());
}

TEST_CASE("replacing a file keeps its link and permissions and leaves no draft", "[io]") {
  namespace fs = std::filesystem;
  const test::TemporaryFolder folder;
  fs::permissions(folder.write("real.dyn", "old"), fs::perms::owner_read | fs::perms::owner_write);
  fs::create_symlink("real.dyn", folder / "x.dyn");
  replace_file(folder / "x.dyn", {"new"});
  CHECK(folder.read("real.dyn") == "new");
  CHECK(fs::is_symlink(folder / "x.dyn"));
  CHECK(fs::status(folder / "x.dyn").permissions() ==
        (fs::perms::owner_read | fs::perms::owner_write));

  folder.write("taken/file", "");
  CHECK_THROWS_AS(replace_file(folder / "taken", {"new"}), std::system_error);
  CHECK(std::distance(fs::directory_iterator(folder.path()), {}) == 3);
  CHECK_THROWS_WITH(replace_file(folder / "none/x.dyn", {""}), ContainsSubstring("none/x.dyn:"));
}

TEST_CASE("a write that fails midway leaves the file as it was", "[io]") {
  const test::TemporaryFolder folder;
  folder.write("x.arc", "one\ntwo\n");

  // A limit on the size of files stands in for a full disk.
  rlimit usual{};
  REQUIRE(getrlimit(RLIMIT_FSIZE, &usual) == 0);
  const rlimit tight{10, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  int failures = 0;
  setrlimit(RLIMIT_FSIZE, &tight);
  try {
    replace_file(folder / "x.arc", {"more than ten bytes\n"});
  } catch (const std::system_error&) {
    ++failures;
  }
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);

  CHECK(failures == 1);
  CHECK(folder.read("x.arc") == "one\ntwo\n");
}

}  // namespace polmd
